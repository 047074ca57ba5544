"""The table as the worker runs it, with a stand-in for the browser."""

import json

import pytest

from flashdown.table import timing
from flashdown.table.protocol.messages import WIRE_VERSION
from flashdown.table.record.entries import Titled, encode_entry
from flashdown.worker import tables
from tests.table.harness import record_of
from tests.table.seasons import after_matches

pytestmark = pytest.mark.slow


class Browser:
    def __init__(self):
        self.time, self.alarm, self.updates, self.storing = 0, None, [], None
        request = {
            "settings": {"rules": {"edition": "flash"}},
            "name": "Ann",
            "bots": ["easy"],
            "start": True,
        }
        made = json.loads(tables.create(json.dumps(request), 0))
        self.table = tables.load(made["code"], "\n".join(made["record"]), self)
        self.table.connect_own(1, True)
        self.table.receive(1, json.dumps({"type": "hello", "version": WIRE_VERSION, "token": made["token"]}))

    def now(self):
        return self.time

    def store(self, entries, rewrite):
        self.storing = entries

    def send(self, connection, update):
        self.updates.append(json.loads(update))

    def wake(self, at):
        self.alarm = at

    def pass_time(self, time, step):
        for _ in range(time // step):
            while self.storing:
                self.storing = None
                self.table.stored()
            self.time += step
            self.table.tick(step)

    @property
    def timers(self):
        return [each for each in self.updates if "scene" in each][-1]["scene"]["play"]["timers"]


def test_nothing_is_shown_until_it_is_stored():
    browser = Browser()
    assert ('"dealt"' in browser.storing, browser.updates) == (True, [])
    browser.table.stored()
    assert len(browser.updates[-1]["scene"]["play"]["hand"]) == 7


@pytest.mark.parametrize(("step", "reason"), [(250, None), (4000, "frozen")])
def test_a_sleep_pauses_the_game_and_a_quiet_player_does_not(step, reason):
    browser = Browser()
    browser.pass_time(timing.SILENCE + 1000, step)
    browser.pass_time(250, 250)
    assert (browser.timers.get("pause", {}).get("reason"), "waitingFor" in browser.timers) == (reason, False)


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
    browser = Browser()
    browser.table = tables.load("CDFHJ", b"\n".join(record).decode(), browser)
    browser.table.connect_own(1, True)
    browser.table.receive(1, json.dumps({"type": "hello", "version": WIRE_VERSION}))
    browser.pass_time(250, 250)
    assert [each["type"] for each in browser.updates[:2]] == ["welcome", "state"]
    assert browser.updates[1]["scene"]["fullRights"]
