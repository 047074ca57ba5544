"""Takes the comments and white space out of the client's scripts and style sheets, and changes nothing else.

It counts on the source being as Biome formats it, and a test has Biome read each file before and after.
Of the libraries, rjsmin spoils nested template literals, rcssmin spoils nested rules, and the rest need
a compiler on some systems.
"""

import re
from typing import Final

_STRING: Final = r""" "(?:\\.|[^"\\])*+" | '(?:\\.|[^'\\])*+' """
_DIVISION: Final = r"(?<=[\w)\]]\ ) /=?\s"
_PATTERN: Final = rf"(?!{_DIVISION}) / (?: \\. | \[(?:\\.|[^\]\\])*+\] | [^/\n] )++ /\w*"
_SCRIPT_PIECE: Final = re.compile(
    rf"""(?P<gap> (?: \s+ | //[^\n]* | /\*.*?\*/ )++ ) | {_STRING} | {_PATTERN} | [^\s"'`/{{}}]+ | .""",
    re.VERBOSE | re.DOTALL,
)
# From where a template's text begins or resumes, to where it ends or gives way to code.
_TEMPLATE_TEXT: Final = re.compile(r"[`}](?:\\.|[^\\])*?(?:`|\$\{)", re.DOTALL)
_WOULD_RUN_TOGETHER: Final = re.compile(r"[\w$/][\w$/]|\+\+|--|\d\.")
_SHEET_PIECE: Final = re.compile(rf"{_STRING} | (?P<gap> (?: \s+ | /\*.*?\*/ )++ )", re.VERBOSE | re.DOTALL)


def squeeze_script(source: str) -> str:
    pieces = [""]
    ends_in_template: list[bool] = []  # For each brace that is open.
    at = 0
    while found := _SCRIPT_PIECE.match(source, at):
        piece = found[0]
        if piece == "`" or (piece == "}" and ends_in_template.pop()):
            found = _TEMPLATE_TEXT.match(source, at) or found
            piece = found[0]
        at = found.end()
        if found.lastgroup != "gap":
            pieces.append(piece)
            if piece.endswith("{"):
                ends_in_template.append(piece != "{")
        elif _WOULD_RUN_TOGETHER.match(pieces[-1][-1:] + source[at : at + 1]):
            pieces.append(" ")
    return "".join(pieces)


def squeeze_sheet(source: str) -> str:
    def squeezed(found: re.Match[str]) -> str:
        if found.lastgroup != "gap":
            return found[0]
        before, after = source[found.start() - 1 : found.start()], source[found.end() : found.end() + 1]
        return "" if before in "{};,:(" or after in "{})" else " "

    return _SHEET_PIECE.sub(squeezed, source)
