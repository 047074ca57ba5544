"""An edition's help names no card that only another edition has."""

import re

import pytest

from flashdown.rules.editions import EDITIONS, edition_named
from flashdown.table.views.setup import describe_setup
from tests.test_languages import WHOLE, catalogue

SETUP = describe_setup({})


def symbols_of(edition):
    return {card.symbol for card in edition_named(edition).cards if not card.symbol.isdigit()}


def help_of(edition, entries):
    """The keys of its unit's help, of its rules card, and of its house rules."""
    keys = [key for key in entries if re.fullmatch(rf"guide\.(packs_)?{edition}(_\d)?", key)]
    about = ["goal", "match", "uno", f"turn_{edition}", *symbols_of(edition)]
    keys += [f"rules.{each}" for each in about]
    keys += [f"option.{option.name}.note" for option in SETUP["forms"][edition].rules]
    return [f"{key}.{edition}" if f"{key}.{edition}" in entries else key for key in keys if key in entries]


@pytest.mark.parametrize("language", WHOLE)
@pytest.mark.parametrize("edition", EDITIONS)
def test_help_is_of_its_own_cards(edition, language):
    entries = {key: forms["other"] for key, forms in catalogue(language).items()}
    foreign = set().union(*map(symbols_of, EDITIONS)) - symbols_of(edition)
    names = [entries[f"symbol.{symbol}"] for symbol in foreign]
    found = [(key, name) for key in help_of(edition, entries) for name in names if name in entries[key]]
    assert found == []
