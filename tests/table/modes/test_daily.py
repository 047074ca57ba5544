import pytest
from msgspec.structs import replace

from flashdown.rules.editions import EDITIONS
from flashdown.rules.refusal import IllegalMoveError
from flashdown.table.protocol.messages import NewTable, PlayOn, Reset, Start, ToLobby
from flashdown.table.record.entries import Dealt, decode_record
from tests.records.helpers import play_until
from tests.table.harness import opened, settings

DAY = "2027-01-01"


def daily(edition="classic", date=DAY, seed=1, **others):
    table, token = opened(NewTable(settings(edition, hand_size=3), "Ann", daily=date, **others), seed)
    return table, table.connect(token)


def deals(table):
    return [each.position for each in decode_record(table.record) if isinstance(each, Dealt)]


def test_a_days_deal_never_changes():
    (deal,) = deals(daily()[0])
    assert (deal.hands, deal.draw.split()[:4], deal.turn) == (
        ("y5 y1 y6 r-skip g-skip r5 b2", "g5 r7 b-reverse wild-draw4 g2 b5 g8", "y3 g1 y2 wild g1 b9 y3"),
        ["g2", "y9", "y-reverse", "r9"],
        1,
    )


@pytest.mark.parametrize("edition", EDITIONS)
def test_everyone_gets_the_same_start_and_each_day_its_own(edition):
    hands = set()
    for day in range(1, 32):
        starts = []
        for seed in (1, 2):
            table, ann = daily(edition, f"2027-01-{day:02}", seed)
            table.wait(3000)
            starts.append((deals(table), ann.play.actor, ann.play.counts, ann.events))
        assert starts[0] == starts[1]
        hands.add(ann.play.hand)
    assert len(hands) == 31


def test_it_brings_its_own_rules_and_bots():
    _, ann = daily("flash", bots=("hard",), guided=True, mode="unit", company=("Bob",))
    assert ann.room.settings == settings(
        "flash", target=0, turn_seconds=10, idle_seconds=0, forgive_press=True
    )
    assert [each.level for each in ann.room.seats] == [None, "normal", "normal"]


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_child_has_their_help_and_the_same_cards(edition):
    table, child = daily(edition, helps=("child",))
    assert [each.help for each in child.room.seats] == ["child", None, None]
    (helped,), (plain,) = deals(table), deals(daily(edition)[0])
    assert replace(helped, head_starts=plain.head_starts) == plain


@pytest.mark.parametrize("orders", [[Start()], [Reset()], [PlayOn()], [ToLobby(), Start()]])
def test_only_the_first_deal_is_the_days(orders):
    table, ann = daily()
    assert (ann.room.daily, table.restarted().connect(ann.token).room.daily) == (DAY, DAY)
    first = deals(table)[0]
    play_until(table, ann, lambda: ann.room.sheet)
    assert (ann.room.daily, table.restarted().connect(ann.token).room.daily) == (DAY, DAY)
    for order in orders:
        ann.does(order)
        assert (ann.room.daily, table.restarted().connect(ann.token).room.daily) == (None, None)
    assert first.hands != deals(table)[-1].hands


@pytest.mark.parametrize(
    "date", ["", "today", "2027-1-1", "2027-13-01", "2027-02-29", "2100-02-29", f"{DAY}\n"]
)
def test_what_is_no_date_is_refused(date):
    with pytest.raises(IllegalMoveError, match="no_such_day"):
        daily(date=date)


def test_a_leap_day_has_a_deal():
    assert daily(date="2028-02-29")[1].room.daily == "2028-02-29"
