# shellcheck shell=bash
# shellcheck disable=SC2154 # `root` and `prefix` come from ./dev and environment.sh.
# Configures and builds the CMake presets.

# configure PRESET [NAME=VALUE...] runs CMake only if the build lacks one of the settings.
configure() {
    local folder=$root/build/$1 settings=("${@:2}" "CMAKE_PREFIX_PATH=$prefix") fresh=() cached=
    if uses_conda; then
        settings+=("CMAKE_BUILD_RPATH=$prefix/lib" "CMAKE_INSTALL_RPATH=$prefix/lib")
    fi
    if command -v ccache >/dev/null; then
        settings+=(CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache)
    fi
    if has_dev_tools; then
        settings+=(DIORAMA_TESTS=ON)
    fi
    if [[ -f $folder/build.ninja ]]; then
        cached=$(sed -n 's/^\([A-Z_]*\):[A-Z]*=/\1=/p' "$folder/CMakeCache.txt")
    fi
    grep -qvxFf <(echo "$cached") <(printf '%s\n' "${settings[@]}") || return 0

    # What CMake found under another prefix must be forgotten.
    grep -qxF "CMAKE_PREFIX_PATH=$prefix" <<<"$cached" || fresh=(--fresh)
    CC=$prefix/bin/cc CXX=$prefix/bin/c++ cmake "${fresh[@]}" --log-level=NOTICE -S "$root" \
        --preset "$1" "${settings[@]/#/-D}" >/dev/null
}

# build PRESET [TARGET...] shows progress on a terminal, and otherwise only warnings and errors.
build() {
    configure "$1"
    if [[ -t 2 ]]; then
        (cd "$root/build/$1" && ninja "${@:2}") >&2 </dev/null
    else
        (cd "$root/build/$1" && ninja --quiet "${@:2}") </dev/null |
            sed '/^ninja: no work to do/d' >&2
    fi
}
