#!/bin/sh
# Takes the container back to the backup in FILE. The tables that it replaces stay in the volume.
set -eu

[ $# = 1 ] || { echo "Usage: $0 FILE" >&2; exit 2; }
[ -f "$1" ] || { echo "There is no file $1." >&2; exit 2; }
# The file goes in as input, since the container's user could not read it where it is.
exec 3<"$1"
cd "$(dirname "$0")/.."

docker compose stop game
trap 'docker compose up --detach' EXIT
trap 'exit 1' HUP INT TERM
# Nothing is moved until the whole backup has been read.
docker compose run --rm -T game sh -ec '
    cd "$FLASHDOWN_DATA"
    work=$(mktemp -d restoring.XXXXXX)
    trap "rm -r $work" EXIT
    cat >"$work/backup"
    flashdown restore "$work/backup" --data "$work" >/dev/null || { echo "Nothing was changed." >&2; exit 1; }
    replaced=$(mktemp -d "$PWD/replaced-$(date +%Y-%m-%d).XXXXXX")
    for file in tables.sqlite3*; do
        [ ! -e "$file" ] || mv "$file" "$replaced"
    done
    mv "$work"/tables.sqlite3* .
    echo "The backup is restored. The tables that it replaced are in $replaced, in the container."
' <&3
