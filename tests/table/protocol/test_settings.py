import msgspec
import pytest

from flashdown.rules.editions import EDITIONS
from flashdown.rules.formats.user_values import Field
from flashdown.rules.options import Rules
from flashdown.table.protocol.settings import Settings, form_of

FORMS = {name: form_of(name) for name in EDITIONS}


def read(edition, values):
    """Settings as a page makes them from the form."""
    rules, rest = (
        {option.name: values[option.name] for option in options if option.name in values}
        for options in (FORMS[edition].rules, FORMS[edition].table)
    )
    return msgspec.convert({"rules": {"edition": edition, **rules}, **rest}, Settings)


def test_every_option_is_in_some_form():
    described = {option.name for form in FORMS.values() for option in form.rules + form.table}
    assert described == {*Rules.__struct_fields__, *Settings.__struct_fields__} - {"edition", "rules"}


def test_an_option_is_described_from_its_type():
    flash = {option.name: option for option in FORMS["flash"].rules + FORMS["flash"].table}
    assert flash["turn_seconds"] == Field("turn_seconds", 6, least=0, most=60, least_above_zero=3)
    assert set(flash["scoring"].choices) == {"winner", "lowest"}
    assert flash["auto_press"] == Field("auto_press", False)
    assert "max_stake" not in flash


def test_the_lengths_and_paces():
    flash = FORMS["flash"]
    assert [read("flash", each).rules.target for each in flash.lengths.values()] == [0, 200, 500]
    assert [read("flash", each).rules.turn_seconds for each in flash.paces.values()] == [10, 6, 4, 0]
    assert [read("showdown", each).idle_seconds for each in FORMS["showdown"].paces.values()] == [0, 30]


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_described_bounds_are_the_real_ones(edition):
    bounded = [option for option in FORMS[edition].rules + FORMS[edition].table if option.most is not None]
    assert bounded
    for option in bounded:
        for inside, outside in ((option.least, option.least - 1), (option.most, option.most + 1)):
            read(edition, {option.name: inside})
            with pytest.raises(msgspec.ValidationError):
                read(edition, {option.name: outside})


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_option_is_in_one_group_and_needs_only_what_its_form_has(edition):
    form = FORMS[edition]
    names = {option.name for option in form.rules + form.table}
    grouped = [name for group in form.groups.values() for name in group if name in names]
    assert sorted(grouped) == sorted(names)
    assert {other for name in names & form.needs.keys() for other in form.needs[name].switches} <= names
