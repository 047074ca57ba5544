#!/bin/sh
# Copies the running container's tables to a new file in FOLDER, and keeps the newest 30 such files.
set -eu
PATH=$PATH:/usr/local/bin:/snap/bin # Cron leaves these out, and Docker may be in either.
KEPT=30

[ $# = 1 ] || { echo "Usage: $0 FOLDER" >&2; exit 2; }
umask 077 # A backup holds the owner's key.
mkdir -p "$1"
folder=$(CDPATH='' cd "$1" && pwd)
cd "$(dirname "$0")/.."

# It gets a backup's name only once it is whole, and on the disk.
draft=$(mktemp "$folder/.unfinished.XXXXXX")
trap 'rm -f "$draft"' EXIT
trap 'exit 1' HUP INT TERM
docker compose exec -T game sh -ec '
    work=$(mktemp -d)
    trap "rm -r $work" EXIT
    flashdown backup "$work/backup" >/dev/null
    cat "$work/backup"
' </dev/null >"$draft"
sync
file=$folder/flashdown-$(date +%Y-%m-%d-%H%M%S).backup
mv "$draft" "$file"
echo "Saved $file"

# The new one is never deleted, even if a wrong clock has made it look like the oldest.
set -- "$folder"/flashdown-????-??-??-??????.backup
while [ $# -gt $KEPT ]; do
    [ "$1" = "$file" ] || rm "$1"
    shift
done
