#!/usr/bin/env bash
# smoke.sh WINDOWED CONSOLE: a download plays a deal in its window, and then verifies the record.
set -euo pipefail

windowed=$(realpath "$1") console=$(realpath "$2")
cd "$(mktemp -d)"
export LANHEARTS_HOME=home

"$windowed" host --name Ani --auto --wait-for 1 --deals 1 --pace 0 --interface 127.0.0.1 \
    --record match.lanhearts &
game=$!
trap 'kill $game' EXIT
for _ in $(seq 180); do
    [ -s match.lanhearts ] || sleep 1
done
kill -0 $game
"$console" verify match.lanhearts
