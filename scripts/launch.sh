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

# On a Mac without Apple's developer tools, the python3 beside xcode-select only asks to install them.
python3=python3
if tools=$(command -v xcode-select) && [ "$(command -v python3)" = "${tools%/*}/python3" ]; then
    "$tools" --print-path >/dev/null 2>&1 || python3=false
fi

for python in "$root/.venv/bin/python" "$python3" python3.11 python3.12 python3.13 python3.14 python3.15 python; do
    if "$python" -I -c "$probe" </dev/null >/dev/null 2>&1; then
        exec "$python" -I -c "$start" "$root" "$@"
    fi
done

found=$("$python3" --version 2>/dev/null) || found="no python3"
echo "Flashdown needs Python 3.11 or later, with its sqlite3 and venv modules, and found $found." >&2
echo "Install it from https://www.python.org/downloads/ or with your package manager, and try again." >&2
exit 1
