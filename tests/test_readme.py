import re
from pathlib import Path

import pytest

from flashdown.bots.levels import LEVELS
from flashdown.terminal.demo import tell_round

ROOT = Path(__file__).parents[1]


def test_the_readme_quotes_the_real_demo():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    seed, quoted = re.search(r"demo --seed (\d+)\n\.\.\.\n(.+?)```", readme, re.DOTALL).groups()
    assert quoted in "".join(f"{line.plain}\n" for line in tell_round("flash", LEVELS, int(seed)))


@pytest.mark.parametrize("page", [ROOT / "README.md", *ROOT.glob("docs/**/*.md")], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
