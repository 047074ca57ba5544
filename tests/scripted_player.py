"""A plain player at a real socket, who fails if a server forgets anything that it has told them."""

from copy import deepcopy

from flashdown.table.protocol.messages import WIRE_VERSION


def plain_action(legal):
    return "uno" if "uno" in legal else next(iter(legal), None)


def room_after(room, state):
    """The room that a page has once it has read this state, both as decoded JSON."""
    room = state.get("room", room)
    if "patches" in state:
        room = deepcopy(room)
    for patch in state.get("patches", ()):
        holder, (*steps, last) = room, patch["path"]
        for step in steps:
            holder = holder[step]
        if "value" in patch:
            holder[last] = patch["value"]
        else:
            del holder[last]
    return room


class ScriptedPlayer:
    def __init__(self, code, name):
        self.code, self.name = code, name
        self.token = self.seat = self.room = self.play = None
        self.told = {}  # By deal, the events.
        self.rounds_scored = self.stalls = 0
        self.checked = 0  # How often a round was told again from its start.
        self._hand = []

    @property
    def heard(self):
        return sum(map(len, self.told.values()))

    @property
    def hello(self):
        return {"type": "hello", "version": WIRE_VERSION, "token": self.token}

    @property
    def move(self):
        action = self.play and plain_action(self.play["legal"])
        return action and {"type": "act", "action": action, "turn": self.play["turn"]}

    def take(self, update):
        """Returns the answer, if it calls for one."""
        assert update["type"] != "goodbye", update
        match update["type"]:
            case "greeting":
                assert self.token is None, "the seat was lost"
                return {"type": "join", "name": self.name}
            case "ping":
                return update | {"type": "pong"}
            case "welcome":
                self.token = update["token"]
            case "stalled":
                self.stalls, self.play = self.stalls + 1, None
            case "state":
                self._see(update)
        return None

    def _see(self, state):
        self.room = room_after(self.room, state)
        scored = self.room["round"] - (self.room["stage"] == "round")
        assert scored >= self.rounds_scored, "a result was lost"
        self.rounds_scored = scored
        if "scene" not in state:
            return
        assert self.seat in (None, state["scene"]["seat"])
        self.seat, self.play = state["scene"]["seat"], state["scene"]["play"]
        if not self.play:
            return
        deal, hand = self.play["deal"], self.play["hand"]
        assert deal >= max(self.told, default=0), "a deal was lost"
        before = self.told.get(deal, [])
        events = before[: state["firstEvent"]] + state["events"]
        assert events[: len(before)] == before, "a move was lost"
        self.checked += bool(before) and state["firstEvent"] == 0
        if events != before or deal not in self.told:
            self._hand = []
        assert not (hand and self._hand) or hand == self._hand
        self.told, self._hand = self.told | {deal: events}, hand or self._hand
