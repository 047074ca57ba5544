"""The catalogues: what must hold of anyone's, and what more holds of those that we keep whole."""

import json
import re
from pathlib import Path

import pytest
from translate.lang.data import plural_tags

import flashdown
from flashdown.server.assets import load_assets
from tests.client.node import call

TEXT = Path(flashdown.__file__).parent / "web/text"
LANGUAGES = sorted(file.stem for file in TEXT.glob("*.json"))
# A change to English comes with a change to these. A volunteer's catalogue may lag behind.
WHOLE = ["en", "es", "de", "fr", "pt", "it", "ru", "zh-Hans", "ja", "ar"]
TRANSLATIONS = [language for language in WHOLE if language != "en"]


def entries_of(language):
    return json.loads((TEXT / f"{language}.json").read_bytes())


def by_form(entry):
    """Plain text has only an "other" form. Russian's last form is "many". A blank form is left out."""
    forms = {"other": entry} if isinstance(entry, str) else {"other": entry.get("many", "")} | entry
    return {form: text for form, text in forms.items() if text.strip()}


def catalogue(language):
    """An entry that a translator has cleared in Weblate is shown in English."""
    forms, english = {key: by_form(entry) for key, entry in entries_of(language).items()}, entries_of("en")
    return {key: each if "other" in each else by_form(english[key]) for key, each in forms.items()}


def forms_in_weblate(language):
    return plural_tags[re.split("[-_]", language)[0]]


def placeholders(text):
    return set(re.findall(r"\{(\w+)\}", text))


ENGLISH = catalogue("en")
COUNTED = {key for key, entry in entries_of("en").items() if isinstance(entry, dict)}


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_keys_are_those_of_english_in_the_same_order(language):
    assert list(catalogue(language)) == list(ENGLISH)


@pytest.mark.parametrize("language", WHOLE)
def test_an_entry_has_all_of_its_languages_forms_if_english_has_forms_and_otherwise_none(language):
    """Weblate takes forms by their place, so a missing or extra one would move the others."""
    forms = forms_in_weblate(language)
    for key, entry in entries_of(language).items():
        if key in COUNTED and len(forms) > 1:
            assert isinstance(entry, dict), key
            assert list(entry) == forms, key
        else:
            assert isinstance(entry, str), key


def test_english_has_no_blank():
    for key, entry in entries_of("en").items():
        assert all(map(str.strip, [entry] if isinstance(entry, str) else entry.values())), key


@pytest.mark.parametrize("language", WHOLE)
def test_placeholders_are_those_of_english(language):
    for key, forms in catalogue(language).items():
        free = {"count"} if key in COUNTED else set()
        for form, text in forms.items():
            assert placeholders(text) - free == placeholders(ENGLISH[key]["other"]) - free, (key, form)


@pytest.mark.parametrize("language", WHOLE)
def test_only_a_form_for_one_number_spells_it_out(language):
    """Russian's "one" is also for 21, and French's for 0."""
    counts = call("plurals.js", "countsByForm", language)
    for key, forms in catalogue(language).items():
        if key in COUNTED and "{count}" in ENGLISH[key]["other"] and forms != ENGLISH[key]:
            for form, numbers in counts.items():
                if "{count}" not in forms.get(form, "{count}"):
                    assert len(set(numbers) - {0}) <= 1, (key, form)
                    assert numbers != [0, 1] or not re.search(r"\b1\b", forms[form]), (key, form)


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_only_a_few_short_entries_are_left_as_in_english(language):
    words = {key: forms["other"] for key, forms in catalogue(language).items()}
    same = {key: text for key, text in words.items() if text == ENGLISH[key]["other"]}
    assert len(same) < len(ENGLISH) / 10
    # Names, units and borrowed words can be the same, but a sentence cannot.
    entries = entries_of(language)
    assert [
        key for key, text in same.items() if len(text.split()) > 2 and "other" in by_form(entries[key])
    ] == []


def test_arabic_alone_of_these_is_served_right_to_left():
    served = {each: json.loads(load_assets()[f"text/{each}.json"].plain) for each in WHOLE}
    assert [each for each in WHOLE if served[each]["boot.direction"] == "rtl"] == ["ar"]


def test_the_toys_parts_are_named_only_where_the_cards_are_real():
    toy = re.compile(r"player button|\btimer|paddle|\bunits?\b", re.IGNORECASE)
    at_a_table = {
        key: forms for key, forms in ENGLISH.items() if not key.startswith(("unit.", "guide.", "pad."))
    }
    assert [key for key, forms in at_a_table.items() if any(map(toy.search, forms.values()))] == []
