"""A program that ends the bots' processes if the referee is killed before it can.

It reads a line for each: `+PID` when it starts, and `-PID` when it has been ended.
"""

import sys

from flashdown.lab.tournament.family import Family


def main() -> None:
    families: dict[int, Family] = {}
    for pid in map(int, sys.stdin):
        if pid > 0:
            families[pid] = Family(pid)
        else:
            families.pop(-pid, None)
    for family in families.values():
        family.kill()


if __name__ == "__main__":
    main()
