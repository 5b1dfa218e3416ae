#!/bin/sh
# Puts Hearts among your applications. Run it again after moving this folder.
set -e

here=$(dirname -- "$(readlink -f -- "$0")")
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
# An entry's values double their backslashes, on top of the quoting that Exec has.
icon=$(printf '%s' "$here" | sed 's/\\/\\\\/g')/program/icon.png
launcher=$(printf '%s' "$here" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')/lanhearts

mkdir -p "$menu"
{
    grep -v -e '^Exec=' -e '^Icon=' "$here/lanhearts.desktop"
    printf 'Exec=sh "%s"\nIcon=%s\n' "$launcher" "$icon"
} >"$menu/lanhearts.desktop"
echo "Hearts is now among your applications. To take it out, delete $menu/lanhearts.desktop."
