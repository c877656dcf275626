# shellcheck shell=bash
# shellcheck disable=SC2154 # `root` and `python` come from ./dev and environment.sh.
# ./dev install, package and bundle.

command_install() {
    set_up run
    build release bin/diorama
    cmake --install "$root/build/release" --strip --prefix "${1:-$HOME/.local}"
}

command_package() {
    local generators=TGZ
    set_up run
    build release bin/diorama
    if uses_conda; then
        say "this tarball uses the libraries in $environment; ./dev bundle packs them too"
        say "left out: the .deb, which must be built with Debian's own packages"
    else
        debian_install package
        generators+=";DEB"
    fi
    cpack --config "$root/build/release/CPackConfig.cmake" -G "$generators" -B "$root/build/packages"
}

command_bundle() {
    local folder
    folder=$(readlink -m "${1:-$root/build/diorama-bundle}")
    set_up dev
    build release bin/diorama example_live all_tests
    cd "$root" || return
    "$python" -m tools.bundle "$folder"
}
