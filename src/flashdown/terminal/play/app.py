"""The Textual app. It passes on keys and the time, and shows the rows that changed."""

from collections.abc import Callable
from typing import ClassVar, Final

from rich.segment import Segment
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from flashdown.terminal.play.controls import Controls
from flashdown.terminal.play.drawing.canvas import Line
from flashdown.terminal.play.drawing.inks import style_of
from flashdown.terminal.play.drawing.screen import draw_screen, fits
from flashdown.terminal.play.session import LocalTable, Session

_SECONDS_PER_FRAME: Final = 1 / 25


class Board(Widget):
    def __init__(self, colored: bool) -> None:
        super().__init__()
        self._colored = colored
        self._rows: list[Line] = []

    def show(self, rows: list[Line]) -> None:
        before, self._rows = self._rows, rows
        for y, row in enumerate(rows):
            if before[y : y + 1] != [row]:  # Redraw only changed rows, to keep SSH fast.
                self.refresh(Region(0, y, self.size.width, 1))

    def render_line(self, y: int) -> Strip:
        row = self._rows[y] if y < len(self._rows) else []
        return Strip([Segment(words, style_of(ink, self._colored)) for words, ink in row])


class PlayApp(App[None]):
    TITLE = "Flashdown"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, table: LocalTable, clock: Callable[[], int]) -> None:
        """`clock` gives the time in milliseconds."""
        super().__init__(ansi_color=True)  # Or NO_COLOR would give greys, not the terminal's own colours.
        self.controls = Controls(Session(table, clock()))
        self._now = clock
        self._board = Board(colored=not self.no_color)

    def compose(self) -> ComposeResult:
        yield self._board

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_PER_FRAME, self.tick)
        self.tick()

    def on_key(self, event: events.Key) -> None:
        key = (
            event.character if event.character and event.is_printable and event.key != "space" else event.key
        )
        self.controls.press(key.lower(), self._now())
        self.tick()

    def tick(self) -> None:
        width, height = self.size
        self.controls.advance(self._now())
        self.controls.fit(fits(width, height))
        if self.controls.done:
            self.exit()
        else:
            self._board.show(draw_screen(self.controls, width, height).rows())
