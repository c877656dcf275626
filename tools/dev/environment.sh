# shellcheck shell=bash
# Installs what ./dev needs: a conda environment in .env, or else Debian's packages. There are two
# levels. `run` is what building and running need, and `dev` adds the tools for tests and checks.

: "${root:?}"
environment=$(readlink -f "$root/.env")

say() {
    echo "dev: $*" >&2
}

fail() {
    say "$@"
    exit 1
}

find_conda() {
    type -P micromamba || type -P mamba || type -P conda
}

conda_packages() {
    local files=("$root/environment.yml")
    [[ $1 == run ]] || files+=("$root/environment-dev.yml")
    sed -sn '/^dependencies:/,$ { s/ *#.*//; s/^ *- //p }' "${files[@]}"
}

# The environment keeps a list of the packages that it was asked for, so that a solver runs only
# when there is a new one.
conda_missing() {
    local asked=$environment/conda-meta/diorama-packages
    [[ -f $asked ]] || asked=/dev/null
    conda_packages "$1" | grep -vxFf "$asked" || true
}

conda_install() {
    local conda packages action=install
    [[ -n $(conda_missing "$1") ]] || return 0
    conda=$(find_conda) || fail "$environment lacks packages, and no conda tool is on the PATH"
    [[ -d $environment/conda-meta ]] || action=create
    say "installing into $environment: $(conda_missing "$1" | paste -sd,)"
    mapfile -t packages < <(conda_packages "$1")
    "$conda" "$action" --yes --quiet --prefix "$environment" --override-channels \
        --channel conda-forge "${packages[@]}" >&2 </dev/null
    printf '%s\n' "${packages[@]}" >>"$environment/conda-meta/diorama-packages"
}

# Prints the packages of the given groups that are not installed.
debian_missing() {
    local packages
    mapfile -t packages < <(awk -v groups="^($1)$" '$1 ~ groups { print $2 }' \
        "$root/tools/dev/debian-packages.txt")
    printf '%s\n' "${packages[@]}" | grep -vxFf <(
        dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "${packages[@]}" \
            2>/dev/null | sed -n 's/^installed //p'
    ) || true
}

apt_get() {
    local command=(env DEBIAN_FRONTEND=noninteractive apt-get --quiet=2 "$@")
    ((EUID == 0)) || command=(sudo "${command[@]}")
    "${command[@]}" >&2
}

debian_install() {
    local groups=run packages package
    [[ $1 == run ]] || groups+="|$1"
    mapfile -t packages < <(debian_missing "$groups")
    ((${#packages[@]} > 0)) || return 0
    say "no micromamba, mamba or conda on the PATH; installing with apt: ${packages[*]}"
    apt_get update
    for package in $(debian_missing optional); do
        if apt-get --simulate install "$package" &>/dev/null; then
            packages+=("$package")
        else
            say "left out: $package, which this distribution does not have"
        fi
    done
    apt_get install --no-install-recommends "${packages[@]}"
    say "left out: Mesa 26, which draws faster where there is no graphics card, and the formatters"
    say "and linters. With micromamba on the PATH, ./dev installs those too."
}

# Installs a level, puts it on the PATH, and sets `prefix` to where it is.
set_up() {
    if [[ -d $environment/conda-meta ]] || find_conda >/dev/null; then
        prefix=$environment
        if [[ -n $(conda_missing "$1") ]]; then
            # Checkouts may share one environment through a link, so they take turns.
            (
                flock 9
                conda_install "$1"
            ) 9<"$(dirname "$environment")"
        fi
        PATH=$prefix/bin:$PATH
    elif type -P apt-get >/dev/null; then
        prefix=/usr
        debian_install "$1"
    else
        fail "put micromamba, mamba or conda on the PATH; there is no apt to fall back on"
    fi
    # shellcheck disable=SC2034 # For the files that source this one.
    python=$prefix/bin/python3
    export PATH=$root/build/release/bin:$PATH
    export PYTHONPATH=$root/build/release/python${PYTHONPATH:+:$PYTHONPATH}
    export ERL_LIBS=$root/build/release/elixir${ERL_LIBS:+:$ERL_LIBS}
}

# Installs what the browser client's checks and tests need. The build has packages of its own.
web_packages() {
    local stamp=$root/web/node_modules/.installed
    [[ $stamp -nt $root/web/package.json ]] ||
        (cd "$root/web" && npm install --silent && touch "$stamp")
}

uses_conda() {
    [[ $prefix == "$environment" ]]
}

has_dev_tools() {
    if uses_conda; then
        [[ -z $(conda_missing dev) ]]
    else
        [[ -z $(debian_missing dev) ]]
    fi
}

# A formatter's output depends on its version, and environment-dev.yml fixes that.
need_pinned_tools() {
    uses_conda || fail "this needs the tools of environment-dev.yml: put micromamba on the PATH"
}
