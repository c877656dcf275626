#!/bin/sh
# Times every pass of every scene at 1920x1080. Arguments go on to `diorama bench`.
set -e
cd "$(dirname "$0")"
mkdir -p logs
gzip --decompress --recursive --quiet scenes || [ $? -eq 2 ] # 2: they are unpacked already.

measure() {
    echo "== $1"
    name=$1
    shift
    bin/diorama bench --size 1920x1080 --passes --snapshot "logs/$name.png" "$@"
}

bin/diorama info
measure showcase "$@"
measure sprites --sprites 20000 "$@"
for scene in model lights crowd; do
    measure $scene scenes/$scene.glb --plain "$@"
done
for scene in spheres city; do
    measure $scene scenes/$scene.glb --plain --shadows "$@"
done
measure traced-spheres scenes/spheres.glb --effects rt-shadows,rt-reflections "$@"
