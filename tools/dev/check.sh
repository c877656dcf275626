# shellcheck shell=bash
# shellcheck disable=SC2154 # `root` and `python` come from ./dev and environment.sh.
# ./dev check and ./dev format.

# Prints the project's files with the given extensions, each ended by a zero byte.
sources() {
    local IFS='|'
    find . \( -name '.?*' -o -name build -o -name _build -o -name node_modules \) -prune -o \
        -type f -regextype posix-extended -regex ".*\.($*)" -print0
}

clang_format() {
    sources c h cpp glsl comp vert frag rgen rahit rchit | xargs -0 -P "$(nproc)" -n 64 clang-format "$@"
}

# Lints what the build compiles. The count of warnings in system headers is dropped.
clang_tidy() {
    sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' build/release/compile_commands.json |
        grep -vF "$root/build/" | sort -u |
        xargs -d '\n' -P "$(nproc)" -n 1 clang-tidy --quiet -p build/release 2>&1 |
        sed '/^[0-9]* warnings\? generated\.$/d'
}

check_shell() {
    sources sh | xargs -0 shellcheck --external-sources dev .ci/run
}

check_mix_format() {
    sources ex exs | xargs -0 mix format --check-formatted
}

# The table of the standard libraries' types takes a minute to make, so checkouts share it.
check_dialyzer() {
    local libraries table
    libraries=$(elixir -e 'IO.write(Path.dirname(to_string(:code.lib_dir(:elixir))))')
    table=${XDG_CACHE_HOME:-$HOME/.cache}/diorama/$(elixir --version | cksum | tr ' ' -).plt
    local dialyzer=(dialyzer --quiet -pa "$libraries/elixir/ebin")
    if [[ ! -f $table ]]; then
        mkdir -p "$(dirname "$table")"
        "${dialyzer[@]}" --build_plt -Wno_unknown --output_plt "$table.$$" \
            --apps erts kernel stdlib "$libraries/elixir/ebin" && mv "$table.$$" "$table" || return
    fi
    "${dialyzer[@]}" --plt "$table" --no_check_plt -Werror_handling build/release/elixir/diorama/ebin
}

# Runs a tool of web/package.json in that folder.
web_tool() {
    web_packages && (cd "$root/web" && "node_modules/.bin/$1" "${@:2}")
}

# step NAME COMMAND... runs a check, and notes a failure without stopping the others.
step() {
    say "checking $1"
    "${@:2}" || failures+=("$1")
}

command_check() {
    local failures=()
    set_up dev
    cd "$root" || return
    configure release DIORAMA_WERROR=ON
    step warnings build release -k 0 all benchmarks
    if uses_conda; then
        step clang-format clang_format --dry-run --Werror
        step generated-files "$python" -m tools.schema --check
        step shellcheck check_shell
        step ruff ruff check --quiet
        step ruff-format ruff format --quiet --diff
        step mypy mypy --no-error-summary
        step mix-format check_mix_format
        step dialyzer check_dialyzer
        step tsc web_tool tsc
        step biome web_tool biome ci --error-on-warnings
        step clang-tidy clang_tidy
    else
        say "left out: the formatters and linters, which need micromamba, mamba or conda"
    fi
    ((${#failures[@]} == 0)) || fail "failed: ${failures[*]}"
    say "the checks passed"
}

command_format() {
    set_up dev
    need_pinned_tools
    cd "$root" || return
    clang_format -i
    ruff check --quiet --select I --fix-only
    ruff format --quiet
    sources ex exs | xargs -0 mix format
    web_tool biome check --write
}
