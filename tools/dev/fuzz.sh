# shellcheck shell=bash
# shellcheck disable=SC2154 # `root` comes from ./dev.
# ./dev fuzz. What each target learns is kept in build/fuzz/inputs for the next run, and an input
# that shows a fault in build/fuzz/faults.

write_seeds() {
    local files=()
    if [[ -d ${DIORAMA_CORPUS:-} ]]; then
        mapfile -d '' files < <(find "$(realpath "$DIORAMA_CORPUS")" -type f -size -48k -print0)
    fi
    "$root/build/release/fuzz/write_seeds" "${files[@]}"
}

command_fuzz() {
    local seconds=${2:-600} target targets status=0
    [[ $seconds =~ ^[1-9][0-9]*$ ]] || fail "the time must be a whole number of seconds"
    set_up dev
    build release write_seeds
    configure fuzz "DIORAMA_SHADERS_FROM=$root/build/release"
    build fuzz fuzzer
    mkdir -p "$root"/build/fuzz/{inputs,faults}
    cd "$root/build/fuzz/inputs" || exit
    write_seeds
    targets=(*)
    if [[ ${1:-all} != all ]]; then
        [[ " ${targets[*]} " == *" $1 "* ]] || fail "there is no target $1, only: ${targets[*]}"
        targets=("$1")
    fi
    for target in "${targets[@]}"; do
        echo "== $target"
        DIORAMA_FUZZ_TARGET=$target UBSAN_OPTIONS=print_stacktrace=1 ../fuzz/fuzzer "$target" \
            -max_total_time="$seconds" -timeout=20 -malloc_limit_mb=512 -verbosity=0 \
            -print_funcs=0 -print_final_stats=1 -artifact_prefix="../faults/$target-" || status=1
    done
    return $status
}
