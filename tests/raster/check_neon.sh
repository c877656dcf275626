#!/usr/bin/env bash
# Runs the rasteriser's tests on its NEON kernel, from Debian on x86-64. It needs the packages
# gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user, and unpacks Arm's cmocka in build/.
set -euo pipefail
cd "$(dirname "$0")/../.."

folder=$PWD/build/neon
libraries=$folder/usr/lib/aarch64-linux-gnu
if [[ ! -e $libraries/libcmocka.so ]]; then
    mkdir -p "$folder/lists/partial"
    for_arm=(-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
        -o Dir::State::Lists="$folder/lists" -o Dir::Cache="$folder")
    apt-get "${for_arm[@]}" update
    (cd "$folder" && apt-get "${for_arm[@]}" download libcmocka0 libcmocka-dev)
    for package in "$folder"/*.deb; do
        dpkg-deb --extract "$package" "$folder"
    done
fi

compile=(aarch64-linux-gnu-gcc -O2 -Wall -Wextra -Wno-missing-field-initializers -D_GNU_SOURCE
    -ffp-contract=off -fwrapv -Iinclude -Isrc -Itests -I"$folder/usr/include")
"${compile[@]}" -r -o "$folder/shared.o" src/raster/*.c src/raster/kernel/*.c \
    src/base/{arena,array,pool,os/cpu}.c tests/raster/soup.c tests/support/test.c

for test in tests/raster/test_*.c; do
    "${compile[@]}" -o "$folder/test" "$test" "$folder/shared.o" \
        -L"$libraries" -Wl,-rpath,"$libraries" -lcmocka -lm
    qemu-aarch64 -L /usr/aarch64-linux-gnu "$folder/test"
done
