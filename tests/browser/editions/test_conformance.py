"""Names whatever an edition, a card or an event still lacks in the client."""

from typing import get_args

import pytest

from flashdown.rules.editions import EDITIONS, edition_named
from flashdown.rules.events import Cause, Event
from flashdown.rules.options import Rules, deck_of
from flashdown.rules.race import Defeat

pytestmark = pytest.mark.asyncio(loop_scope="session")

_CAUSES = {"took": get_args(Cause), "raced": get_args(Defeat)}
EVENTS = [
    {"type": kind, "seat": 0, "count": 1} | ({"cause": cause} if cause else {})
    for kind in (event.__struct_config__.tag for event in get_args(Event))
    for cause in _CAUSES.get(kind, [None])
]
TOLD_BY_THE_RACE = ["took.slap", "took.duel"]

_LOAD = "const load = (path) => import(new URL(path, document.querySelector('script[type=module]').src));"
_OF_AN_EDITION = """async ([name, cards]) => {
  LOAD
  const [{ EDITIONS }, { setup }, { hasText }, { isDrawn }, { readCard }, { STROKES }] = await Promise.all(
    ["editions/index.js", "connection/setup.js", "text/text.js", "parts/common/card.js",
      "connection/notation.js", "parts/common/glyphs.js"].map(load));
  if (!EDITIONS[name]) return ["its line in editions/index.js"];
  const own = await EDITIONS[name].load();
  const { unit, lesson, examples } = setup.editions[name];
  const named = cards.map(readCard).filter(({ symbol }) => symbol.length > 1);
  const words = [
    `edition.${name}`, `edition.${name}.short`, `edition.${name}.about`, `rules.turn_${name}`,
    ...named.flatMap(({ symbol }) => [`symbol.${symbol}`, `rules.${symbol}`]),
    ...named.filter(({ color }) => color).map(({ symbol }) => `a.${symbol}`),
    ...(lesson ? [`lesson.done_${name}`] : []),
    ...(unit ? [`unit.${name}`, `unit.${name}.about`, `guide.packs_${name}`] : []),
    ...(unit ? [1, 2, 3, 4].map((step) => `guide.${name}_${step}`) : []),
    ...(own.standIns ?? []).map(({ words }) => words),
  ];
  return [...new Set([
    ...(STROKES[EDITIONS[name].emblem] ? [] : ["an emblem"]),
    ...(unit && !(await own.loadOneScreen?.())?.unit ? ["a unit"] : []),
    ...(unit && !own.standIns ? ["stand-ins from an ordinary deck"] : []),
    ...[...cards, ...examples].filter((card) => !isDrawn(card)).map((card) => `a face for ${card}`),
    ...words.filter((key) => !hasText(key)).map((key) => `the words ${key}`),
  ])];
}""".replace("LOAD", _LOAD)
_OF_EVENTS = """async ([events, untold]) => {
  LOAD
  const [{ EDITIONS }, { soundOf }, { tell }] = await Promise.all(
    ["editions/index.js", "effects/soundtrack.js", "text/phrases.js"].map(load));
  const editions = await Promise.all(Object.values(EDITIONS).map((each) => each.load()));
  return events.flatMap((event) => {
    const name = [event.type, event.cause].filter(Boolean).join(".");
    const heard = editions.some(({ sounds = {} }) => soundOf(event, sounds, false) !== undefined);
    const told = untold.includes(name) || tell(event, ["Ann"], null);
    return [!heard && `a sound for ${name}`, !told && `words for ${name}`].filter(Boolean);
  });
}""".replace("LOAD", _LOAD)


@pytest.fixture
def lacking(new_player):
    async def ask(script, *facts):
        """On a fresh page, where no other edition's faces can stand in."""
        player = await new_player()
        await player.go()
        await player.sees("Play Flash")
        return await player.page.evaluate(script, facts)

    return ask


@pytest.mark.parametrize("name", EDITIONS)
async def test_an_edition_and_its_cards(lacking, name):
    rules = Rules(name, **{kind.option: True for kind in edition_named(name).house_cards})
    assert await lacking(_OF_AN_EDITION, name, sorted({card.name for card in deck_of(rules)})) == []


async def test_every_event_has_words_and_a_sound_or_is_listed_as_silent(lacking):
    assert await lacking(_OF_EVENTS, EVENTS, TOLD_BY_THE_RACE) == []


async def test_a_new_card_or_event_is_named_and_the_card_gets_a_plain_face(lacking):
    assert await lacking(_OF_AN_EDITION, "classic", ["wild-new"]) == [
        "a face for wild-new",
        "the words symbol.wild-new",
        "the words rules.wild-new",
    ]
    new_cause = [{"type": "took", "cause": "new"}]
    assert await lacking(_OF_EVENTS, new_cause, []) == ["a sound for took.new", "words for took.new"]
    face = (
        f"async () => {{ {_LOAD} return (await load('parts/common/card.js')).cardFace('r-new').textContent }}"
    )
    assert await lacking(face) == "new"
