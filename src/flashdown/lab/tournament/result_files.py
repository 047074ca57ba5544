"""Writes the standings to the contest's folder, as JSON, as a page and as CSV."""

import csv
import io
import re
from pathlib import Path
from typing import Final

import msgspec

from flashdown.lab.tournament.page.document import Narrator, as_page
from flashdown.lab.tournament.results import Standings
from flashdown.lab.tournament.wording import not_ranked
from flashdown.rules.formats.phrases import one_line

PAGE: Final = "ranking.html"
# The CSV is last, since Windows will not replace it while a spreadsheet has it open.
RESULT_FILES: Final = ("ranking.json", PAGE, "ranking.csv")

_COUNTS: Final = ("rounds", "wins", "forfeits", "no_winner")
_COLUMNS: Final = ("place", "name", "rating", "low", "high", *_COUNTS, "contest", "problem")
# These three match web/parts/files/csv.js.
_MONTH: Final = "jan|ene|feb|f[eé]v|m[aä]r|a[pbv]r|ma[iy]|ju[nli]|aug|ago|aoû|se[pt]|o[cku]t|nov|d[eéi][cz]"
# What a spreadsheet would take for a formula, a number, a date or a truth value.
_MISREAD: Final = re.compile(rf"[\W\d_]|({_MONTH})[^\W\d_]*[\W_]*\d|(true|false)$", re.IGNORECASE)
# A spreadsheet that expects another separator would begin a cell here.
_FORMULA_WITHIN: Final = re.compile(r'([,;][\s"]*)(?=[=+@-])')


def write_results(folder: Path, found: Standings, narrator: Narrator) -> None:
    """Each file is replaced whole or not at all. Raises OSError."""
    contents = (
        msgspec.json.encode(found) + b"\n",
        as_page(found, narrator).encode(),
        _as_csv(found).encode("utf-8-sig"),  # Without the mark, Excel garbles accents.
    )
    for name, content in zip(RESULT_FILES, contents, strict=True):
        draft = folder / f".{name}.draft"
        try:
            draft.write_bytes(content)
            draft.replace(folder / name)
        finally:
            draft.unlink(missing_ok=True)


def _as_csv(found: Standings) -> str:
    rows: list[dict[str, object]] = [
        {"place": each.place, "name": each.name, "rating": each.rating}
        | {"low": each.interval[0], "high": each.interval[1]}
        | {name: getattr(each, name) for name in _COUNTS}
        | {"problem": " | ".join(fault.summary for fault in each.faults)}
        for each in found.ranking
    ]
    rows += [{"name": each.name, "problem": each.reason} for each in not_ranked(found)]
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    for row in rows:
        cells = {name: _as_text(value) if isinstance(value, str) else value for name, value in row.items()}
        writer.writerow(cells | {"contest": "finished" if found.finished else "unfinished"})
    return text.getvalue()


def _as_text(text: str) -> str:
    """An apostrophe tells a spreadsheet that what follows is text."""
    shown = _FORMULA_WITHIN.sub(r"\1'", one_line(text))
    return f"'{shown}" if _MISREAD.match(shown) else shown
