"""Each page words an animal for itself, so it is told who gave only a picture."""

from flashdown.table.protocol.looks import Look
from flashdown.table.protocol.messages import Join, LetIn
from tests.table.seasons import kept


def test_a_newcomer_is_unnamed_while_asking_and_then_while_watching():
    table, ann, *_ = kept()
    table.connect().does(Join("Zorro", Look("whale", "mint"), unnamed=True))
    [request] = ann.room.join_requests
    assert (request.unnamed, request.look.picture) == (True, "whale")
    ann.does(LetIn(request.id, True))
    assert [watcher.unnamed for watcher in ann.room.watchers] == [True]
