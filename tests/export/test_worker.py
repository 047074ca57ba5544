"""The table as the worker runs it, with a stand-in for the browser."""

import json

import pytest

from flashdown.table import timing
from flashdown.table.record.entries import Titled, encode_entry
from flashdown.worker import tables
from tests.export.fake_browser import Browser
from tests.table.harness import record_of
from tests.table.seasons import after_matches

pytestmark = pytest.mark.slow


def alone():
    request = {"settings": {"rules": {"edition": "flash"}}, "name": "Ann", "bots": ["easy"], "start": True}
    made = json.loads(tables.create(json.dumps(request), 0))
    return Browser(each.encode() for each in made["record"]), made["token"]


def test_nothing_is_shown_until_it_is_stored():
    browser, token = alone()
    browser.slow_disk = True
    ann = browser.own(token)
    assert ('"dealt"' in browser.storing[0], ann.updates) == (True, [])
    browser.table.stored()
    assert len(ann.scene["play"]["hand"]) == 7


@pytest.mark.parametrize(("step", "reason"), [(250, None), (4000, "frozen")])
def test_a_sleep_pauses_the_game_and_a_quiet_player_does_not(step, reason):
    browser, token = alone()
    ann = browser.own(token)
    browser.pass_time(timing.SILENCE + 1000, step)
    browser.pass_time(250, 250)
    assert (ann.pause, "waitingFor" in ann.timers) == (reason, False)


def test_a_game_against_bots_never_goes_on_by_itself():
    browser, token = alone()
    ann = browser.own(token)
    browser.show(False)
    ann.send("hidden")
    browser.show(True)
    assert ann.pause == "asleep"
    ann.send("resume")
    browser.reload()
    assert browser.own(token).pause == "restart"


def test_a_damaged_record_is_only_that_tables_trouble():
    assert tables.load("CDFHJ", "{", None) == "unreadable"


def test_only_a_season_a_unit_or_a_newer_table_is_worth_keeping():
    def worth(record):
        return json.loads(tables.worth_keeping(b"\n".join(record).decode()))

    kept, plain = after_matches(1)[0].record, record_of({"Ann": "r1", "easy": "g1"})
    unit = json.loads(tables.create('{"settings": {"rules": {"edition": "flash"}}, "mode": "unit"}', 0))
    assert worth(plain) is None
    assert worth(kept) == {"kind": "alone", "name": "Sundays", "deleted": False, "edition": "classic"}
    assert worth([*kept, b"{"])["name"] == "Sundays"
    assert worth([each.encode() for each in unit["record"]])["kind"] == "unit"
    assert worth([b'{"type":"opened","version":99}']) is not None


def test_a_table_that_is_not_kept_has_no_file():
    record = b"\n".join(record_of({"Ann": "r1", "easy": "g1"})).decode()
    assert json.loads(tables.save(record, "{}"))["refusal"]["code"] == "not_kept"


@pytest.mark.parametrize("mode", ["phones", "passed"])
def test_a_kept_table_lets_in_a_page_that_has_lost_its_token(mode):
    record = [*record_of({"Ann": "r1", "Bob": "g1"}, mode=mode), encode_entry(Titled("Sundays"))]
    page = Browser(record).own()
    assert [each["type"] for each in page.updates[:2]] == ["welcome", "state"]
    assert page.scene["fullRights"]
