#!/bin/sh
# Starts lanhearts, first setting it up in .venv-play if need be. Arguments go to the game.

script=$(readlink -f "$0" 2>/dev/null || printf '%s' "$0")
root=$(CDPATH='' cd -- "$(dirname -- "$script")/.." && pwd)
venv=$root/.venv-play
python=$venv/bin/python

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

find_python() {
    for candidate in python3 python3.14 python3.13 python3.12 python3.11 python; do
        candidate=$(command -v $candidate) || continue
        # Apple's own is too old, and calling it may open a window that offers Xcode.
        [ "$candidate" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ] && continue
        "$candidate" -c 'import ensurepip, sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' \
            2>/dev/null && printf '%s\n' "$candidate" && return
    done
    return 1
}

install_uv() {
    say "lanhearts needs Python 3.11 to 3.14, or uv, a small free program that fetches Python."
    printf 'Install uv from astral.sh into your home folder? [y/N] ' >&2
    answer=
    [ -t 0 ] && read -r answer
    case $answer in
        [yY]*) ;;
        *) fail "Nothing was installed. Install uv or Python (python.org), then start this again." ;;
    esac
    installer=https://astral.sh/uv/install.sh
    if command -v curl >/dev/null; then curl -LsSf $installer; else wget -qO- $installer; fi |
        UV_NO_MODIFY_PATH=1 sh
    uv=$(find_uv) || fail "uv could not be installed; check the internet connection and try again."
}

# The environment points at this folder, so moving the folder also calls for a new set-up.
stamp() { printf '%s\n' "$root" | cat - "$root/pyproject.toml"; }

set_up() {
    [ -w "$root" ] || fail "$root is read-only; copy it to your home folder and start it there."
    uv=$(find_uv) || base=$(find_python) || install_uv
    say "Setting lanhearts up. This needs the internet and takes a minute, this time only."
    if ! "$python" -c '' 2>/dev/null; then
        rm -rf "$venv"
        if [ -n "$uv" ]; then
            "$uv" venv --quiet --no-project --python '>=3.11,<3.15' "$venv" || return
        else
            "$base" -m venv "$venv" || return
        fi
        echo '*' >"$venv/.gitignore"
    fi
    if [ -n "$uv" ]; then
        "$uv" pip install --quiet --python "$python" --editable "$root" || return
    else
        "$python" -m ensurepip >/dev/null || return
        "$python" -m pip install --quiet --disable-pip-version-check --prefer-binary \
            --editable "$root" || return
    fi
    stamp >"$venv/made-from"
}

[ $# -eq 0 ] && reopen_in_terminal
[ -f "$root/pyproject.toml" ] || fail "Unpack the whole lanhearts folder, and start this from there."
if ! { stamp | cmp -s - "$venv/made-from" && "$python" -c '' 2>/dev/null; }; then
    set_up >&2 || fail "The set-up failed, as shown above; check the internet connection and try again."
fi

# iCloud hides the files of the environment, and Python skips a hidden .pth file.
export PYTHONPATH="$root"
[ -t 0 ] || exec "$python" -P -m lanhearts "$@"
"$python" -P -m lanhearts "$@"
status=$?
case $status in 1 | 2) stop $status ;; esac
exit $status
