#!/bin/sh
# ./run, for a double click on a Mac.
# Finder's PATH may lack the places where Homebrew and python.org put their Python.
PATH=/opt/homebrew/bin:/usr/local/bin:/Library/Frameworks/Python.framework/Versions/Current/bin:$PATH
self=$(readlink -f -- "$0" 2>/dev/null) || self=$0
sh "$(dirname -- "$self")/scripts/launch.sh" run "$@" && exit
status=$?
# Terminal can be set to close its window at once, before the error has been read.
printf '\nPress Return to finish. ' >&2
read -r _
exit "$status"
