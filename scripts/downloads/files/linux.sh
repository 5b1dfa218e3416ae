#!/bin/sh
# Starts Hearts. Arguments go to the game; try --help.

python=$(dirname -- "$(readlink -f -- "$0")")/program/bin/python
# The class by which a desktop matches the window with its menu entry.
export SDL_VIDEO_X11_WMCLASS=lanhearts SDL_VIDEO_WAYLAND_WMCLASS=lanhearts

if [ ! -x "$python" ]; then
    sentence="Hearts cannot find the rest of its files. Unpack the whole download, and start it there."
    echo "$sentence" >&2
    [ $# -gt 0 ] || [ -t 2 ] || zenity --error --text="$sentence" || kdialog --error "$sentence" ||
        xmessage "$sentence"
    exit 1
fi
# An icon gives no arguments, and no terminal for an error to be read in.
[ $# -gt 0 ] || [ -t 2 ] || exec "$python" -I -m lanhearts.desktop
exec "$python" -I -m lanhearts "$@"
