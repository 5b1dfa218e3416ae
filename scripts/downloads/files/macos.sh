#!/bin/sh
# Starts Hearts. From Terminal, arguments go to the game; try --help.

python=$(dirname -- "$0")/../Resources/program/bin/python

if ! "$python" -I -c '' 2>/dev/null; then
    sentence="Hearts cannot start. Check that this download is for your kind of Mac, Apple chip or Intel, and unpack it again."
    echo "$sentence" >&2
    [ $# -gt 0 ] || [ -t 2 ] || osascript -e "display alert \"Hearts\" message \"$sentence\""
    exit 1
fi
# An icon gives no arguments, and no terminal for an error to be read in.
[ $# -gt 0 ] || [ -t 2 ] || exec "$python" -I -m lanhearts.desktop
exec "$python" -I -m lanhearts "$@"
