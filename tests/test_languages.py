"""Every language that the client offers says all that English does."""

import json
import re
from pathlib import Path

import pytest

import flashdown

TEXT = Path(flashdown.__file__).parent / "web/text"
OFFERED = re.search(r"LANGUAGES = \{(.*?)\}", (TEXT / "text.js").read_text("utf-8"), re.DOTALL)
LANGUAGES = re.findall(r'(\w+): "', OFFERED[1])
TRANSLATIONS = [language for language in LANGUAGES if language != "en"]


def catalogue(language):
    """Each entry by form: plain text is an entry with only an "other" form."""
    entries = json.loads((TEXT / f"{language}.json").read_bytes())
    return {key: {"other": entry} if isinstance(entry, str) else entry for key, entry in entries.items()}


def placeholders(text, form):
    names = set(re.findall(r"\{(\w+)\}", text))
    # These forms know their number, so they may spell it out.
    return names - {"count"} if form in ("zero", "one") else names


ENGLISH = catalogue("en")


def test_the_languages_on_offer_are_those_with_a_file():
    assert sorted(LANGUAGES) == sorted(file.stem for file in TEXT.glob("*.json"))


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_keys_are_those_of_english_in_the_same_order(language):
    assert list(catalogue(language)) == list(ENGLISH)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_entry_has_words_for_any_count(language):
    for key, forms in catalogue(language).items():
        assert "other" in forms, key
        assert forms.keys() <= {"zero", "one", "other"}, key
        assert all(text.strip() for text in forms.values()), key


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_placeholders_are_those_of_english(language):
    for key, forms in catalogue(language).items():
        english = ENGLISH[key]
        for form in forms.keys() | english.keys():
            found = placeholders(forms.get(form, forms["other"]), form)
            assert found == placeholders(english.get(form, english["other"]), form), (key, form)


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_only_a_few_short_entries_are_left_as_in_english(language):
    same = {key: forms for key, forms in catalogue(language).items() if forms == ENGLISH.get(key)}
    assert len(same) < len(ENGLISH) / 10
    # Names, units and borrowed words can be the same, but a sentence cannot.
    assert [key for key, forms in same.items() if len(forms["other"].split()) > 2] == []


def test_the_toys_parts_are_named_only_where_the_cards_are_real():
    toy = re.compile(r"player button|\btimer|paddle|\bunits?\b", re.IGNORECASE)
    at_a_table = {
        key: forms for key, forms in ENGLISH.items() if not key.startswith(("unit.", "guide.", "pad."))
    }
    assert [key for key, forms in at_a_table.items() if any(map(toy.search, forms.values()))] == []
