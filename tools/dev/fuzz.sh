# shellcheck shell=bash
# shellcheck disable=SC2154 # `root` comes from ./dev.
# ./dev fuzz. What each target learns is kept in build/fuzz/inputs for the next run, and an input
# that shows a fault in build/fuzz/faults.

write_seeds() {
    local files=("$root"/examples/shaders/* "$root"/fuzz/seeds/shaders/*)
    if [[ -d ${DIORAMA_CORPUS:-} ]]; then
        mapfile -d '' -O "${#files[@]}" files \
            < <(find "$(realpath "$DIORAMA_CORPUS")" -type f -size -48k -print0)
    fi
    "$root/build/release/fuzz/write_seeds" "${files[@]}"
}

# The words that a target's readers look for, which are taken from their sources.
print_dictionary() {
    local sources=(image)
    case $1 in
    stream | json | recording) sources=(stream target/recording) ;;
    host) sources=(target/host target/recording) ;;
    message) sources=(target/web/requests.c target/events.c present/terminal cli/options.c) ;;
    gltf | doom) sources=("import/$1") ;;
    quake) sources=(import/{quake,studio,game}) ;;
    field) sources=(import/{field,flame,splat}) ;;
    shader) sources=(import/plan shader stream/schema.c) ;;
    converter) sources=(import/assimp) ;;
    esac
    cd "$root/src" || exit
    grep -rhE -v '^ *(#include|//)' --include='*.c' "${sources[@]}" |
        grep -oE '"[^" ]+"|FIELD\(\w+, \w+' | sed 's/^FIELD.* //' |
        grep -oE '[-A-Za-z_][-A-Za-z_0-9]{1,48}' | sort -u | sed 's/.*/"&"/'
}

command_fuzz() {
    local seconds=${2:-600} target targets patience status=0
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
        patience=20
        [[ $target != shader ]] || patience=150 # Past the HLSL compiler's own limit.
        (print_dictionary "$target") >../words.dict
        DIORAMA_FUZZ_TARGET=$target UBSAN_OPTIONS=print_stacktrace=1 ../fuzz/fuzzer "$target" \
            -dict=../words.dict -entropic_scale_per_exec_time=1 \
            -max_total_time="$seconds" -timeout="$patience" -malloc_limit_mb=512 -verbosity=0 \
            -print_funcs=0 -print_final_stats=1 -artifact_prefix="../faults/$target-" || status=1
    done
    return $status
}
