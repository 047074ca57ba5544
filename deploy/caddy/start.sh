#!/bin/sh
# Starts Caddy for the address in the game's links, so that the two cannot disagree.
set -eu

address=${FLASHDOWN_PUBLIC_URL#*://}
address=${address%/}
export DOMAIN="${address%%/*}"
export SUBPATH="${address#"$DOMAIN"}"
exec caddy run --config "$(dirname "$0")/Caddyfile"
