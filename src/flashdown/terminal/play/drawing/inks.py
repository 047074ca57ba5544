"""Each ink is a role, with one look in colour and another under NO_COLOR."""

from functools import cache
from typing import Final

from rich.style import Style

_FELT: Final = "#17123a"
_DARK: Final = "#120e2e"

_INKS: Final = {
    "": (f"#e9e6ff on {_FELT}", "none"),
    "strong": (f"bold #ffffff on {_FELT}", "bold"),
    "faint": (f"#938bc9 on {_FELT}", "none"),
    "line": (f"#4f4694 on {_FELT}", "none"),
    "accent": (f"bold #ffd84d on {_FELT}", "bold"),
    "bar": ("#cfc8ff on #2f2670", "none"),
    "bar.strong": ("bold #ffd84d on #2f2670", "bold"),
    "key": ("bold #ffffff on #4f4694", "bold underline"),
    "lit": (f"bold {_DARK} on #fff3c4", "bold reverse"),
    "alarm": ("bold #ffffff on #d92638", "bold reverse"),
    "stop": ("bold #ffffff on #d92638", "bold"),
    "go": (f"bold {_DARK} on #2fe07f", "bold reverse"),
    # Words that name a colour.
    "red": (f"bold #ff6b78 on {_FELT}", "bold"),
    "yellow": (f"bold #ffd84d on {_FELT}", "bold"),
    "green": (f"bold #3fdc8c on {_FELT}", "bold"),
    "blue": (f"bold #5aa5ff on {_FELT}", "bold"),
    "wild": (f"bold #d3a6ff on {_FELT}", "bold"),
    # Cards.
    "card.red": ("bold #ffffff on #e02f42", "bold"),
    "card.yellow": (f"bold {_DARK} on #ffc21a", "bold"),
    "card.green": ("bold #ffffff on #0e9150", "bold"),
    "card.blue": ("bold #ffffff on #1f6fe5", "bold"),
    "card.wild": ("bold #ffffff on #000000", "bold"),
    "card.back": ("#c9bdff on #5b3fd9", "none"),
}


@cache
def style_of(ink: str, colored: bool) -> Style:
    in_color, plain = _INKS[ink]
    return Style.parse(in_color if colored else plain)
