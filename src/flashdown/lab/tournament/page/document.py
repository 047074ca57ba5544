"""The standings as one page, which needs no other file and no script, so that it can be mailed."""

from base64 import b64encode
from collections.abc import Callable, Iterator
from importlib.resources import files
from pathlib import PurePosixPath
from typing import Final, Protocol
from xml.etree.ElementTree import Element, tostring

import msgspec
from rich.text import Text

from flashdown.lab.tournament import wording
from flashdown.lab.tournament.page.charts import RatingScale, head_to_head
from flashdown.lab.tournament.page.markup import tag
from flashdown.lab.tournament.results import EntrantResult, Fault, Standings, Unranked
from flashdown.rules.cards import spell
from flashdown.rules.formats.notation import spell_move
from flashdown.rules.formats.phrases import counted, one_line
from flashdown.rules.formats.saved_round import SavedRound, read_saved_round
from flashdown.rules.formats.text_input import printable
from flashdown.rules.play.match import Match

_MOST_LINES: Final = 200  # Of a round's narration. Its download is always whole.
_NOTHING_OUTSIDE: Final = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


class _Narration(Protocol):
    def lines(self) -> Iterator[Text]: ...


Narrator = Callable[[SavedRound], _Narration]  # The terminal's, which this layer may not import.


def as_page(found: Standings, narrator: Narrator) -> str:
    heading = "Tournament results" if found.finished else "Tournament results so far"
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=_NOTHING_OUTSIDE),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"{heading} - Flashdown"),
        tag("link", rel="icon", href="data:,"),
        tag("style", (files(__package__) / "style.css").read_text("utf-8")),
    )
    main = tag("main", tag("h1", heading), tag("p", " ".join([wording.title(found), *wording.facts(found)])))
    if not found.finished:
        main.append(tag("p", wording.unfinished(found), class_="unfinished"))
    for name, parts in (
        ("Ranking", _ranking(found)),
        ("Not ranked", _unranked(found)),
        ("Head to head", _grid(found)),
        ("Faults", _faults(found, narrator)),
    ):
        if content := list(parts):
            main.append(tag("section", tag("h2", name), *content, id=name.lower().replace(" ", "-")))
    page = tag("html", head, tag("body", main), lang="en")
    return f"<!doctype html>\n{tostring(page, encoding='unicode', method='html')}\n"


def _name(entrant: EntrantResult | Unranked) -> Element:
    return tag("bdi", one_line(entrant.name))  # So that an Arabic name does not reorder what is beside it.


def _anchor(entrant: EntrantResult | Unranked) -> str:
    return f"faults-{entrant.name.encode().hex()}"


def _linked_name(entrant: EntrantResult | Unranked) -> Element:
    return tag("a", _name(entrant), href=f"#{_anchor(entrant)}") if entrant.faults else _name(entrant)


def _ranking(found: Standings) -> Iterator[Element]:
    if not found.ranking:
        yield tag("p", wording.NOBODY_RANKED)
        return
    yield tag(
        "p",
        "Places go by rating, which weighs whom an entrant beat. ",
        "The dot is the rating. The bar is its 95% interval, in which the true strength probably lies. ",
        tag("strong", wording.OVERLAP),
        f" {wording.SHARED_PLACE}" if wording.has_shared_place(found) else "",
    )
    scale = RatingScale(found.ranking)
    headings = tag(
        "tr",
        *(tag("th", each, scope="col") for each in ("Place", "Entrant", "Rating")),
        tag("th", tag("div", tag("span", "95% interval"), scale.axis()), scope="col", class_="interval"),
        *(tag("th", each, scope="col") for each in wording.counts(found, found.ranking[0])),
    )
    rows = (
        tag(
            "tr",
            tag("td", place, class_="place"),
            tag("th", _linked_name(each), scope="row"),
            tag("td", f"{each.rating:.0f}", class_="rating"),
            tag("td", tag("div", tag("span", wording.interval(each)), scale.bar(each)), class_="interval"),
            *(tag("td", figure, data_label=label) for label, figure in wording.counts(found, each).items()),
        )
        for place, each in zip(wording.places(found), found.ranking, strict=True)
    )
    yield tag("table", tag("thead", headings), tag("tbody", *rows))


def _unranked(found: Standings) -> Iterator[Element]:
    if others := wording.not_ranked(found):
        yield _definitions([(_linked_name(each), one_line(each.reason)) for each in others])


def _definitions(pairs: list[tuple[Element | str, Element | str]]) -> Element:
    return tag("dl", *(tag("div", tag("dt", term), tag("dd", meaning)) for term, meaning in pairs))


def _grid(found: Standings) -> Iterator[Element]:
    if len(found.ranking) > 1:
        yield tag(
            "p",
            "How often the row beat the column, in %: ",
            tag("span", "blue above 50", class_="ahead"),
            " and ",
            tag("span", "orange below", class_="behind"),
            ". A dash means that neither beat the other.",
            tag("span", " Scroll sideways if the grid is cut off.", class_="narrow-only"),
        )
        yield head_to_head(found)


def _faults(found: Standings, narrator: Narrator) -> Iterator[Element]:
    everyone: list[EntrantResult | Unranked] = [*found.ranking, *found.unranked]
    for entrant in everyone:
        if entrant.faults:
            faults = (tag("div", *_fault(each, narrator), class_="fault") for each in entrant.faults)
            yield tag("article", tag("h3", _name(entrant)), *faults, id=_anchor(entrant))


def _fault(fault: Fault, narrator: Narrator) -> Iterator[Element]:
    times = tag("small", f"({counted(fault.count, 'time')})")
    yield tag("p", tag("bdi", one_line(fault.summary)), " ", times)
    if fault.cause != fault.summary:
        yield tag("pre", "\n".join(map(printable, fault.cause.splitlines())))
    if fault.record:
        file_name = PurePosixPath(fault.file or "round.json").name
        yield tag("details", tag("summary", "Watch the round"), *_round(fault.record, file_name, narrator))


def _round(record: dict[str, object], file_name: str, narrator: Narrator) -> Iterator[Element]:
    lines = [line.plain for line in narrator(read_saved_round(record)).lines()]
    if len(lines) > _MOST_LINES:
        lines = ["The download has the earlier moves.", *lines[-_MOST_LINES:]]
    yield tag(
        "div", tag("pre", "\n".join(lines)), class_="moves", role="group", aria_label="Moves", tabindex=0
    )
    match = Match.load(record)
    view = match.view(match.asking)
    yield tag("p", "It went wrong here, when the bot was given:")
    given = {
        "Hand": spell(view.hand),
        "Top card": spell([view.top]),
        "Colour": view.color or "none",
        "Legal moves": ", ".join(map(spell_move, view.legal)),
    }
    yield _definitions([(label, tag("code", value)) for label, value in given.items()])
    address = f"data:application/json;base64,{b64encode(msgspec.json.encode(record)).decode()}"
    yield tag(
        "p",
        tag("a", "Download the round", href=address, download=file_name),
        ", then choose “Open a file” on Flashdown's home page, or run ",
        tag("code", f"flashdown replay {one_line(file_name)}"),
        ".",
    )
