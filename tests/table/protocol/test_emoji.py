import msgspec
import pytest

from flashdown.table.protocol.messages import Message, React
from flashdown.table.protocol.updates import Reacted
from tests.table.harness import lobby, playing


def test_an_emoji_from_a_player_or_a_watcher_reaches_everyone_and_is_not_stored():
    table, ann, bob = playing()
    dee, screen = table.join("Dee"), table.connect(screen=True)
    record = list(table.record)
    ann.does(React("wow"))
    dee.does(React("clap"))
    for page in (ann, bob, dee, screen):
        assert page.seen(Reacted) == [Reacted(ann.id, "wow"), Reacted(dee.id, "clap")]
    assert table.record == record


def test_each_person_may_send_three_in_five_seconds():
    table, ann, bob = lobby("Ann", "Bob")
    ann.does(React("wow"))
    table.wait(1000)
    ann.does(React("wow"), React("wow"))
    table.wait(3999)
    ann = ann.reconnect()
    assert (ann.send(React("cry")), bob.send(React("fire"))) == ("too_chatty", None)
    table.wait(1)
    assert (ann.send(React("laugh")), ann.send(React("cry"))) == (None, "too_chatty")
    assert [each.emoji for each in bob.seen(Reacted)] == ["wow", "wow", "wow", "fire", "laugh"]


def test_there_is_no_free_text():
    with pytest.raises(msgspec.ValidationError, match="emoji"):
        msgspec.json.decode(b'{"type": "react", "emoji": "hello"}', type=Message)
