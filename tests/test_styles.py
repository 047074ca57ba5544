"""What the style sheets and the words must keep to, so that they serve every way of writing."""

import re

import pytest

from tests.test_client_source import WEB
from tests.test_languages import entries_of

SHEETS = {
    sheet.relative_to(WEB).as_posix(): re.sub(r"(?s)/\*.*?\*/", "", sheet.read_text(encoding="utf-8"))
    for sheet in sorted(set(WEB.rglob("*.css")) - set(WEB.glob("bundle/**/*.css")))
}
# These lay out the play, where left is left in every language.
OF_THE_PLAY = re.compile(
    r"editions/|styles/(cards|effects)|screens/playing/(table|unit)|parts/table/(arena|seats|easy-view)"
)
_LENGTH = r"(?:[-\w.%]+|\w+\((?:[^()]|\([^()]*\))*\))"
_A_SIDE = [
    r"(?:margin|padding|border)-(?:\w+-)?(?:left|right)[\w-]*: .*",
    r"(?:left|right): (?!50%;|.*var\(--(?:left|x)\)).*",  # But for the middle, and places that a script sets.
    r"(?:text-align|float|clear|justify-\w+): (?:left|right)",
    rf"(?:margin|padding|inset): {_LENGTH} ({_LENGTH}) {_LENGTH} (?!\1;){_LENGTH};",
]


def sides_in(styles):
    found = re.finditer(rf"(?m)^ +(?:{'|'.join(_A_SIDE)})", styles)
    return [each[0].strip() for each in found if "safe-area" not in each[0]]  # A notch is where it is.


def test_a_side_is_found_however_it_is_written():
    sided = ["margin-left: 0;", "right: 1rem;", "text-align: left", "padding: 0 calc(1px + 1em) 0 0;"]
    even = ["margin-inline-start: 0;", "left: 50%;", "padding: 0 1px 2px 1px;", "margin: 0 1px 2px;"]
    assert sides_in("".join(f"  {each}\n" for each in sided + even)) == sided


@pytest.mark.parametrize("name", [name for name in SHEETS if not OF_THE_PLAY.match(name)])
def test_text_has_a_start_and_an_end_but_no_left_or_right(name):
    assert sides_in(SHEETS[name]) == []


def test_only_codes_space_their_letters_in_every_language():
    """Spacing would break the joins of Arabic, so words use `--tracking`."""
    spaced = re.findall(r"(.*) \{[^}]*letter-spacing: (?!0;|var\(--tracking\))", "".join(SHEETS.values()))
    assert spaced == [".join-form input:not(:placeholder-shown)", ".code"]


def test_a_sign_in_an_arabic_sentence_stays_in_front_of_its_number():
    """Without a left-to-right mark before it, a +2 would be drawn as 2+."""
    entries = entries_of("ar").values()
    forms = [form for each in entries for form in ([each] if isinstance(each, str) else each.values())]
    assert [form for form in forms if re.search(r"(?<![\u200e\u2066])\+[\d{]", form)] == []
