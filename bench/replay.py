"""What it costs to answer a file that is sent to be watched again, be it usual or made to be dear.

.venv/bin/python -m bench.replay
"""

import gzip
import json
import time
from statistics import median

from flashdown.table.views.review import LARGEST_ROUND, MOST_CARDS, MOST_MOVES, review
from tests.records.helpers import STORED


def dearest_round():
    """Ten large hands. Each seat draws a wild and plays it, so every other move has many options."""
    hand = " ".join(["wild", "wild-draw4", "r1", "g2", "b3", "y4"] * 3)
    draw = " ".join(["wild"] * (MOST_CARDS - 181))
    lap = [f"{seat} {action}" for seat in range(10) for action in ("draw", "play wild red")]
    moves = lap * (MOST_MOVES // len(lap))
    rules = {"edition": "showdown"}
    return json.dumps(
        {
            "rules": rules,
            "hands": [hand] * 10,
            "draw": draw,
            "discard": "wild",
            "color": "red",
            "moves": moves,
        }
    )


def main():
    files = {
        "A round of 300 moves": (STORED / "round-1.json").read_bytes(),
        "The most moves and cards": dearest_round().encode(),
        "The most lines of JSON": b"1\n" * (LARGEST_ROUND // 2),
    }
    print(f"{'':<26}{'CPU ms':>10}{'Answer, kB':>12}{'Sent, kB':>10}")
    for name, file in files.items():
        times = []
        for _ in range(5):
            began = time.process_time()
            answer = review(file)
            sent = gzip.compress(answer, 6)
            times.append(1000 * (time.process_time() - began))
        print(f"{name:<26}{median(times):>10.0f}{len(answer) / 1000:>12.0f}{len(sent) / 1000:>10.0f}")


if __name__ == "__main__":
    main()
