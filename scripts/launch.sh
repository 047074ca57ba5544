# Usage: launch.sh MODULE [ARGUMENT...]
# Finds a Python that is new enough, and runs scripts/MODULE.py with it in the caller's folder.
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd -P)

case $(uname -s) in MINGW* | MSYS*)
    echo "On Windows, start the game with run.cmd. The checks need Linux, macOS or WSL." >&2
    exit 1
esac

probe='import sys, sqlite3, venv; sys.exit(sys.version_info < (3, 11))'
start='import runpy, sys
sys.path.insert(0, sys.argv.pop(1))
runpy.run_module("scripts." + sys.argv.pop(1), run_name="__main__")'

for python in "$root/.venv/bin/python" python3 python3.11 python3.12 python3.13 python3.14 python3.15 python; do
    if "$python" -I -c "$probe" </dev/null >/dev/null 2>&1; then
        exec "$python" -I -c "$start" "$root" "$@"
    fi
done

found=$(python3 --version 2>/dev/null) || found="no python3"
echo "Flashdown needs Python 3.11 or later, with its sqlite3 and venv modules, and found $found." >&2
echo "Install it with your package manager or from https://www.python.org/downloads/ and try again." >&2
exit 1
