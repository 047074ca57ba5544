"""The manual holds together: its links work, and it leaves out no page, picture, command or flag."""

import re
from pathlib import Path

import click
import pytest

from flashdown.cli import main
from flashdown.user_bots.live import LIMITS
from tests.browser.crowds import CATALOGUES

ROOT = Path(__file__).resolve().parents[1]
README = ROOT / "README.md"
DOCS = sorted(ROOT.glob("docs/**/*.md"))
PAGES = [README, ROOT / "CHANGELOG.md", *DOCS]


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def links_in(text, page):
    """The file and the anchor of each link that stays in the project."""
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text)
    return [((page.parent / (path or page.name)).resolve(), anchor) for path, anchor in links]


def anchors_in(page):
    """Those that GitHub makes of the headings, and those that are written out."""
    text = prose_of(page)
    headings = re.findall(r"^#+ (.+)", text, re.MULTILINE)
    made = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
    return made | set(re.findall(r'<a (?:id|name)="([^"]+)"', text))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in links_in(prose_of(page), page)
        if not file.exists() or (anchor and anchor not in anchors_in(file))
    ]
    assert broken == []


def test_every_page_is_in_the_index():
    index = prose_of(README).partition("## The manual")[2]
    assert set(DOCS) - {file for file, _ in links_in(index, README)} == set()


def test_every_picture_is_shown():
    shown = {file for page in PAGES for file, _ in links_in(prose_of(page), page)}
    assert set(ROOT.glob("docs/pictures/[!.]*")) - shown == set()


@pytest.mark.parametrize("name", main.commands)
def test_each_flag_is_on_a_page_that_shows_its_command(name):
    texts = [page.read_text("utf-8") for page in (README, *DOCS)]
    about_it = [text for text in texts if re.search(rf"(flashdown|\./run) {name}\b", text)]
    assert about_it
    options = [each for each in main.commands[name].params if isinstance(each, click.Option)]
    flags = {flag for option in options for flag in option.opts}
    assert flags - set(re.findall(r"--[\w-]+", "\n".join(about_it))) == set()


def test_the_parents_guide_has_in_bold_only_what_the_screens_say():
    bold = re.findall(r"\*\*(.+?)\*\*", prose_of(ROOT / "docs/playing/first-game.md"))
    assert bold
    assert [words for words in bold if words not in CATALOGUES["en"].values()] == []


@pytest.mark.parametrize("page", ["playing/terminal.md", "programming/bots.md"])
def test_a_bot_at_a_table_has_the_time_that_the_manual_gives(page):
    assert f"takes over {LIMITS.to_move} seconds" in prose_of(ROOT / "docs" / page)
