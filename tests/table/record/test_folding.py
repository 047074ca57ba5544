import pytest

from flashdown.table import simulated
from flashdown.table.protocol.messages import AddBot, Configure, Keep, Leave, Start, ToLobby
from flashdown.table.record.entries import RecordError
from flashdown.table.record.folding import Folding, fold
from flashdown.table.record.outline import outline_of
from tests.records.helpers import download, play_until
from tests.table.harness import load, lobby, settings
from tests.table.seasons import QUICK, after_matches


@pytest.mark.parametrize(
    ("keeps", "many"), [pytest.param(True, 500, marks=pytest.mark.everywhere), (False, 200)]
)
@pytest.mark.slow
def test_a_table_has_no_more_to_read_after_hundreds_of_matches_than_after_25(keeps, many):
    records = []
    for matches in (25, many):
        table, ann = after_matches(matches, keeps)
        ann.does(ToLobby())
        assert load(table.record).connect(ann.token).room.season.matches == matches
        assert sorted(table.archive) == list(range(1, matches + 1))
        records.append(table.record)
    assert len(records[0]) == len(records[1])  # Both hold 20 past matches.
    assert len(b"".join(records[1])) < 1.15 * len(b"".join(records[0]))


def test_a_folded_record_gives_the_same_table_at_every_step(monkeypatch):
    monkeypatch.setattr(simulated, "fold", lambda record: Folding(record, {}, 0))
    table, ann, bob = lobby("Ann", "Bob", bots=("easy",), **QUICK)
    bob.does(Leave())
    for edition in ("classic", "flash", "showdown"):
        ann.does(ToLobby(), Configure(settings(edition, target=40, hand_size=3)), AddBot("easy"), Start())
        play_until(table, ann, lambda: ann.room.sheet)
        ann.does(Start())
        play_until(table, ann, lambda: ann.room.sheet)
    for length in range(6, len(table.record), 7):
        record = table.record[:length]
        whole, folded = (load(each) for each in (record, fold(fold(record).record).record))
        for each in (whole, folded):
            each.join("Cy")
        assert whole.connect(ann.token).updates == folded.connect(ann.token).updates
    assert len(fold(table.record).record) < len(table.record) / 1.5


def test_keeping_a_table_leaves_the_present_match_whole():
    table, ann = after_matches(6, keeps=False)
    before, file = table.record[:], download(ann)
    ann.does(Keep("Sundays"))
    assert [outline_of(each).name for each in (before, table.record)] == [None, "Sundays"]
    assert sum(b'"dealt"' in entry for entry in table.record) == 1
    again = table.restarted().connect(ann.token)
    assert (download(again), again.room.season.matches) == (file, 6)


def test_a_damaged_past_match_is_refused_on_loading():
    table, _ = after_matches(2)
    with pytest.raises(RecordError, match="winners: there is no seat"):
        load(
            [
                each.replace(b'"winners":[', b'"winners":[7,') if b'"folded"' in each else each
                for each in table.record
            ]
        )
