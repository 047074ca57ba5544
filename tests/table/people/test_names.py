from random import Random

import pytest

from flashdown.rules.refusal import IllegalMoveError
from flashdown.table.names import CODE_LETTERS, distinct_name, is_code, new_code, tidy_code, tidy_name

ALI_REZA = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"  # With a half-space.
FAMILY = "👨\u200d👩\u200d👧\u200d👦"


def flag(region):
    return "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in region) + "\U000e007f"


def test_codes_have_no_vowels_and_no_look_alikes():
    random = Random(1)
    codes = [new_code(random) for _ in range(200)]
    assert all(map(is_code, codes))
    assert set("".join(codes)) == set(CODE_LETTERS)
    assert not set(CODE_LETTERS) & set("AEIOUY" + "0Q1L2Z5S6G8B")


@pytest.mark.parametrize("typed", ["cdf34", " CD F34\r\n", "cdf\u00a034", "\ufeffCDF\u200b34", "CDF-34"])
def test_a_code_is_typed_any_way(typed):
    assert tidy_code(typed) == "CDF34"


@pytest.mark.parametrize("code", ["", "CDF3", "CDF344", "CDFA4", "../.."])
def test_what_is_not_a_code(code):
    assert not is_code(code)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Ann \t Lee\r\n", "Ann Lee"),
        ("\ufeffAnn\u202e", "Ann"),
        ("Zoe\u0308", "Zo\u00eb"),
        ("<b>Ann</b>", "<b>Ann</b>"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("x" * 16, "x" * 16),
        (ALI_REZA, ALI_REZA),
        ("\u200cAnn\u200c \u200c", "Ann"),
        (f"Rhys {flag('gbwls')}", f"Rhys {flag('gbwls')}"),
        (f"Rhys{flag('gbwls')[1:]}", "Rhys"),
        (f"The Smiths {FAMILY * 5}", f"The Smiths {FAMILY * 5}"),
        ("\u0915\u093f" * 16, "\u0915\u093f" * 16),
    ],
)
def test_a_name_is_tidied(typed, name):
    assert tidy_name(typed) == name


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("", "name_empty"),
        ("\u200b\u3164", "name_empty"),
        ("\u200d\u0301", "name_empty"),
        ("x" * 17, "name_long"),
        ("\u0915\u093f" * 17, "name_long"),
        ("x" + "\u0301" * 96, "name_long"),
    ],
)
def test_a_name_that_cannot_be_shown_is_refused(typed, code):
    with pytest.raises(IllegalMoveError, match=code):
        tidy_name(typed)


@pytest.mark.parametrize(
    ("name", "taken", "shown"),
    [
        ("Ann", ["Anna"], "Ann"),
        ("ZOË", ["zoe"], "ZOË 2"),
        ("Ann", ["A nn", "Ann2"], "Ann 3"),
        ("B\u0435n", ["Ben"], "B\u0435n 2"),
        ("BEN", ["B\u0435n"], "BEN 2"),
        ("\u0392en", ["ben"], "\u0392en 2"),
        ("BiII", ["Bill"], "BiII 2"),
        ("Bill", ["BILL"], "Bill 2"),
        ("B0b", ["Bob"], "B0b 2"),
        ("Lia", ["Ila", "Lla"], "Lia"),
        ("Ali", ["All"], "Ali"),
        ("\u0639\u0644\u064a", ["\u0639\u0644\u06cc"], "\u0639\u0644\u064a 2"),
        (ALI_REZA, [ALI_REZA.replace("\u200c", "")], f"{ALI_REZA} 2"),
        (flag("gbwls"), [flag("gbsct")], flag("gbwls")),
    ],
)
def test_names_that_look_alike_are_numbered(name, taken, shown):
    assert distinct_name(name, taken) == shown
