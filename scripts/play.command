#!/bin/sh
# Double-click this on a Mac to start lanhearts.
exec /bin/sh "$(dirname "$0")/play.sh" "$@"
