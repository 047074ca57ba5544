"""The examples in the docs run."""

import doctest
import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
PAGES = [
    page
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")))
    if re.search("```py(thon|con)", page.read_text("utf-8"))
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_python_runs_in_order_and_prints_what_it_shows(page):
    names, runner = {}, doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for language, code in re.findall(r"```(python|pycon)\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        if language == "python":
            exec(code, names)
        else:
            test = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
            assert runner.run(test, clear_globs=False).failed == 0
            names = test.globs


def test_the_excerpts_on_extending_are_in_the_source():
    source = "".join(file.read_text("utf-8") for file in (ROOT / "src/flashdown/rules").rglob("*.py"))
    excerpts = re.findall(
        r"```py\n(.*?)```", (ROOT / "docs/contributing/extending.md").read_text("utf-8"), re.DOTALL
    )
    assert [each in source for each in excerpts] == [True, True]
