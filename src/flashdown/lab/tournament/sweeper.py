"""A program that ends the bots' processes if the referee is killed before it can.

It reads a line for each: `+PID` when it starts, and `-PID` when it has been ended.
"""

import sys

from flashdown.lab.tournament.process_tree import ProcessTree


def main() -> None:
    trees: dict[int, ProcessTree] = {}
    for pid in map(int, sys.stdin):
        if pid > 0:
            trees[pid] = ProcessTree(pid)
        else:
            trees.pop(-pid, None)
    for tree in trees.values():
        tree.kill()


if __name__ == "__main__":
    main()
