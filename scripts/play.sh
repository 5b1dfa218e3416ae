#!/bin/sh
# Starts lanhearts, first setting it up in .venv-play if need be. Arguments go to the game.

script=$(readlink -f "$0" 2>/dev/null || printf '%s' "$0")
root=$(CDPATH='' cd -- "$(dirname -- "$script")/.." && pwd)
venv=$root/.venv-play
python=$venv/bin/python
PROVEN=3.13 # the fallback when the libraries have no wheels for this computer's own Python
LIST_DEPENDENCIES='import sys, tomllib
print(*tomllib.load(sys.stdin.buffer)["project"]["dependencies"], sep="\n")'

say() { printf '%s\n' "$*" >&2; }

stop() {
    if [ -t 0 ]; then
        say "Press Enter to close."
        read -r _
    fi
    exit "$1"
}

fail() {
    say "$*"
    stop 1
}

# A file manager starts us without a terminal, where no question or error could be seen.
reopen_in_terminal() {
    [ -t 0 ] || [ -t 2 ] || [ -n "${LANHEARTS_REOPENED-}" ] && return
    [ -n "${DISPLAY-}${WAYLAND_DISPLAY-}" ] || return
    export LANHEARTS_REOPENED=1
    for terminal in gnome-terminal ptyxis; do
        command -v $terminal >/dev/null && exec $terminal -- sh "$script"
    done
    for terminal in x-terminal-emulator konsole xterm; do
        command -v $terminal >/dev/null && exec $terminal -e sh "$script"
    done
}

find_uv() {
    for candidate in uv "$HOME/.local/bin/uv" "$HOME/.cargo/bin/uv" /opt/homebrew/bin/uv; do
        command -v "$candidate" && return
    done
    return 1
}

install_uv() {
    if [ -n "$tried" ]; then
        say "The set-up failed with Python$tried. Either there is no internet, or the game's"
        say "libraries are not made for that Python yet. uv, a small free program, can fetch another."
    else
        say "lanhearts needs Python 3.11 or later, or uv, a small free program that fetches Python."
    fi
    printf 'Install uv from astral.sh into your home folder? [y/N] ' >&2
    answer=
    [ -t 0 ] && read -r answer
    case $answer in
        [yY]*) ;;
        *) fail "Nothing was installed. Install uv or Python $PROVEN (python.org), then start this again." ;;
    esac
    installer=https://astral.sh/uv/install.sh
    if command -v curl >/dev/null; then curl -LsSf $installer; else wget -qO- $installer; fi |
        UV_NO_MODIFY_PATH=1 sh
    uv=$(find_uv) || fail "uv could not be installed; check the internet connection and try again."
}

# Only wheels, so that a Python which is too new fails at once instead of calling for a compiler.
install_packages() {
    echo '*' >"$venv/.gitignore"
    if [ -n "$uv" ]; then
        "$uv" pip install --quiet --python "$python" --only-binary :all: -r "$root/pyproject.toml"
    else
        "$python" -c "$LIST_DEPENDENCIES" <"$root/pyproject.toml" >"$venv/needs.txt" &&
            "$python" -m ensurepip >/dev/null &&
            "$python" -m pip install --quiet --disable-pip-version-check --only-binary :all: \
                -r "$venv/needs.txt"
    fi
}

with_uv() {
    rm -rf "$venv" && "$uv" venv --quiet --no-project --python "$1" "$venv" && install_packages
}

with_python() {
    # Apple's own is too old, and calling it may open a window that offers Xcode.
    [ "$1" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ] && return 1
    version=$("$1" -c 'import ensurepip, sys, tomllib; print("%d.%d" % sys.version_info[:2])' \
        2>/dev/null) || return
    case "$tried " in *" $version "*) return 1 ;; esac
    tried="$tried $version"
    rm -rf "$venv" && "$1" -m venv --without-pip "$venv" && install_packages
}

with_any_python() {
    rest=$PATH:
    while [ -n "$rest" ]; do
        folder=${rest%%:*} rest=${rest#*:}
        for candidate in "$folder"/python3 "$folder"/python3.[1-9][0-9] "$folder"/python; do
            [ -x "$candidate" ] && with_python "$candidate" && return
        done
    done
    return 1
}

set_up() {
    [ -w "$root" ] || fail "$root is read-only; copy it to your home folder and start it there."
    uv=$(find_uv) tried=
    say "Setting lanhearts up. This needs the internet and takes a minute, this time only."
    "$python" -c '' 2>/dev/null && install_packages && return
    if [ -z "$uv" ]; then
        with_any_python && return
        install_uv
    fi
    with_uv '>=3.11' || with_uv $PROVEN
}

[ $# -eq 0 ] && reopen_in_terminal
[ -f "$root/pyproject.toml" ] || fail "Unpack the whole lanhearts folder, and start this from there."
if ! { cmp -s "$root/pyproject.toml" "$venv/made-from" && "$python" -c '' 2>/dev/null; }; then
    set_up >&2 || fail "The set-up failed, as shown above; check the internet connection and try again."
    cat "$root/pyproject.toml" >"$venv/made-from"
fi

# Not by a .pth file: iCloud hides the files of the environment, and Python skips a hidden one.
export PYTHONPATH="$root"
[ -t 0 ] || exec "$python" -P -m lanhearts "$@"
"$python" -P -m lanhearts "$@"
status=$?
case $status in 1 | 2) stop $status ;; esac
exit $status
