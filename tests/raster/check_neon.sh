#!/usr/bin/env bash
# Runs the rasteriser's tests on its NEON kernel, from an x86-64 machine. It needs micromamba and
# Debian's gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user.
set -euo pipefail
cd "$(dirname "$0")/../.."

prefix=$PWD/build/neon
if [[ ! -e $prefix/include/cmocka.h ]]; then
    micromamba create --yes --quiet --prefix "$prefix" --platform linux-aarch64 \
        --override-channels --channel conda-forge --no-deps cmocka
fi

aarch64-linux-gnu-gcc -O2 -Wall -Wextra -Wno-missing-field-initializers -D_GNU_SOURCE \
    -ffp-contract=off -fwrapv -Iinclude -Isrc -Itests -I"$prefix/include" -r -o "$prefix/shared.o" \
    src/raster/*.c src/raster/kernel/*.c src/base/{arena,array,pool,os/cpu}.c \
    tests/raster/soup.c tests/support/test.c

for test in tests/raster/test_*.c; do
    aarch64-linux-gnu-gcc -O2 -Iinclude -Isrc -Itests -I"$prefix/include" -o "$prefix/test" \
        "$test" "$prefix/shared.o" -L"$prefix/lib" -Wl,-rpath,"$prefix/lib" -lcmocka -lm
    qemu-aarch64 -L /usr/aarch64-linux-gnu "$prefix/test"
done
