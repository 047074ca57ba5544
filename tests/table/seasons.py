from flashdown.table import timing
from flashdown.table.protocol.messages import Keep, Start
from tests.scripted_player import plain_action
from tests.table.harness import lobby, on_the_sheet

QUICK = {"edition": "classic", "target": 0, "hand_size": 3}


def finish(table, *pages):
    """Plays to the end of the round."""
    while not pages[0].room.sheet:
        if mover := next(
            (page for page in pages if page.play.legal and page.play.actor == page.scene.seat), None
        ):
            mover.does(plain_action(mover.play.legal))
        else:
            assert table.skip_to_wake()


def after_matches(count, keeps=True):
    """A table at which Ann has played so many against two bots."""
    table, ann = lobby("Ann", bots=("easy", "normal"), **QUICK)
    if keeps:
        ann.does(Keep("Sundays"))
    for _ in range(count):
        ann.does(Start())
        finish(table, ann)
        ann.updates.clear()
    return table, ann


def kept(**options):
    """Ann has just won the first match against Bob and Cy, and has kept the table."""
    table, ann, bob, cy = on_the_sheet(**QUICK | options)
    ann.does(Keep("Sundays"))
    return table, ann, bob, cy


def a_week_later(table, *names):
    table = table.restarted()
    pages = [table.connect(name) for name in names]
    table.wait(timing.AWAY_AFTER)
    return table, *pages


def standings(page):
    return [(each.who.name, each.wins, each.played) for each in page.room.season.standings]


def resting(page):
    return [each.name for each in page.room.season.resting]
