"""A contest's folder, from which the same command goes on.

Its journal has a line of JSON for what was asked for, and one for each piece of work that is done.
Lines are only ever added, so a kill can spoil no more than the last, and that work is then done again.
"""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent
from typing import Final
from urllib.parse import quote, unquote_to_bytes

import msgspec
import platformdirs
from filelock import FileLock, Timeout
from msgspec import Struct
from msgspec.structs import replace

from flashdown.lab.tournament.contest import Contest
from flashdown.lab.tournament.plan import ContestPlan
from flashdown.lab.tournament.referee import SeatingResult, Trial
from flashdown.lab.tournament.results import EntrantResult, Unranked
from flashdown.rules.formats.phrases import listed
from flashdown.rules.formats.text_input import printable
from flashdown.store.disk import flush
from flashdown.user_bots.finding import NotABot

JOURNAL: Final = "contest.jsonl"
CAUSES: Final = "forfeits.txt"
VERSION: Final = 1
CACHED_CONTESTS: Final = 10
_ROUND_FILE: Final = re.compile(r"(?:trial\d+|(\d{3,}))-\d+[-.].*\.json")
_NO_ONES_WORK: Final = re.compile(r"\..*|__pycache__|__macosx|thumbs\.db|desktop\.ini|.*~", re.IGNORECASE)


class SaveFolderError(Exception):
    """Its text is the cause, safe to print."""


class OtherContestError(SaveFolderError):
    """The folder's results do not belong with what is asked for now."""


class _Version(Struct):
    version: int


class _Header(_Version):
    seed: int
    settings: dict[str, object]  # By flag, or by a rule's name.
    entrants: list[str]
    not_bots: tuple[NotABot, ...]
    files: dict[str, str]  # The hash of each file among the entries, by its path.


class _Started(Struct, tag="started"):
    """A run has begun. If no `_Stopped` follows, it was killed."""


class _Stopped(Struct, tag="stopped"):
    written: list[str]  # The files among the entries that changed while it ran, and so are the bots' own.
    finished: bool = False


_Line = _Started | _Stopped | Trial | SeatingResult


class SaveFolder:
    """Only one process has it open at a time."""

    def __init__(self, path: Path, entries: Path, rules_file: Path | None = None) -> None:
        self.path, self._journal = path, path / JOURNAL
        self._entries = Path(os.path.abspath(entries))  # noqa: PTH100  As the bots' own paths are made.
        self._passed_over = {each.resolve() for each in (path, rules_file) if each}
        self._files: dict[str, str] = {}
        self._code: dict[str, str] = {}  # Those of `_files` that no bot is expected to write.
        self._main_files: dict[str, str] = {}  # By entrant.
        path.mkdir(parents=True, exist_ok=True)
        if not self._journal.exists() and any(not each.name.startswith(".") for each in path.iterdir()):
            raise SaveFolderError("is not empty. Name a new folder, so that nothing is overwritten")
        self._lock = FileLock(path / ".lock", timeout=0)
        try:
            self._lock.acquire()
        except Timeout:
            raise SaveFolderError(
                "is in use by a contest that is still running. Wait for it, or --save to another folder"
            ) from None

    def close(self) -> None:
        self._lock.release()

    @property
    def finished(self) -> bool:
        return any(isinstance(each, _Stopped) and each.finished for each in _read_lines(self._raw_lines()))

    def begin(self, plan: ContestPlan) -> Contest:
        """A new contest, in place of whatever the folder holds."""
        self._remove_rounds(but_of=())
        files = self._hash_entries()
        header = _Header(VERSION, plan.seed, _settings(plan), list(plan.bots), plan.not_bots, files)
        self._journal.write_bytes(msgspec.json.encode(header))
        self._append(_Started())
        self._watch(plan, files)
        return Contest(plan)

    def resume(self, plan: ContestPlan, any_seed: bool) -> tuple[Contest, list[str]] | None:
        """The folder's contest, if it has one, and the changed files that may or may not matter to it."""
        first, *rest = self._raw_lines()
        if not rest:  # It was killed before it had begun.
            return None
        header, lines = _read_header(first), list(_read_lines(rest))
        _check_settings(header, plan, any_seed)
        self._watch(plan, header.files)
        doubtful = self._check_files(header, lines, plan)
        bots = {name: plan.bots[name] for name in header.entrants}
        done = [each for each in lines if isinstance(each, Trial | SeatingResult)]
        contest = Contest(replace(plan, bots=bots, not_bots=header.not_bots, seed=header.seed), done)
        if not contest.finished:
            if doubtful:
                self._append(_Stopped(doubtful))
            self._append(_Started())
            self._remove_rounds(but_of={each.number + 1 for each in contest.results})
        return contest, list(map(_unquoted, doubtful))

    def keep(self, done: Trial | SeatingResult) -> None:
        """Raises if code that these entrants may have run is no longer what the others met."""
        names = (done.entrant,) if isinstance(done, Trial) else done.seating
        own = {self._main_files[name].partition("/")[0] for name in names if name in self._main_files}
        others = {path.partition("/")[0] for path in self._main_files.values()} - own
        for path, digest in self._code.items():
            if path.partition("/")[0] not in others and _hash(self._entries / _unquoted(path)) != digest:
                raise OtherContestError(f"{printable(_unquoted(path))} has changed during the contest")
        self._append(done)

    def mark_stopped(self, finished: bool) -> None:
        changed = _changes(self._files, self._hash_entries())
        self._append(_Stopped([path for path in changed if path not in self._code], finished))

    def write_faults(self, entrants: Sequence[EntrantResult | Unranked]) -> None:
        entries = []
        for entrant in entrants:
            for fault in entrant.faults:
                where = f", first in {fault.file}" if fault.file else ""
                times = "once" if fault.count == 1 else f"{fault.count:,} times"
                entries.append(f"{entrant.name}, {times}{where}\n{indent(fault.cause, '    ')}\n")
                if fault.file:
                    (self.path / Path(fault.file).name).write_text(json.dumps(fault.record), "utf-8")
        if entries:
            (self.path / CAUSES).write_text("\n".join(entries), "utf-8")
        else:
            (self.path / CAUSES).unlink(missing_ok=True)

    def _watch(self, plan: ContestPlan, files: dict[str, str]) -> None:
        self._main_files = {name: self._key(bot.file) for name, bot in plan.bots.items() if bot.file}
        self._files = files
        self._code = {path: digest for path, digest in files.items() if self._is_code(path)}

    def _is_code(self, path: str) -> bool:
        return path.lower().endswith(".py") or path in self._main_files.values()

    def _check_files(self, header: _Header, lines: Sequence[_Line], plan: ContestPlan) -> list[str]:
        marks = [each for each in lines if isinstance(each, _Started | _Stopped)]
        written = {path for each in marks if isinstance(each, _Stopped) for path in each.written}
        killed = bool(marks) and isinstance(marks[-1], _Started)
        changes = _changes(header.files, self._hash_entries())
        refused, doubtful = [], []
        for path in sorted(changes.keys() - written):
            # After a kill, nothing says who wrote a file. A new one beside the entrants is rarely theirs.
            if not self._is_code(path) and (killed or (changes[path] == "added" and "/" not in path)):
                doubtful.append(path)
            else:
                refused.append(f"{_unquoted(path)} was {changes[path]}")
        others = sorted(plan.bots.keys() ^ header.entrants)
        if refused := refused or [
            f"{name} was {'added' if name in plan.bots else 'removed'}" for name in others
        ]:
            raise OtherContestError(listed(refused))
        return doubtful

    def _hash_entries(self) -> dict[str, str]:
        files, seen = {}, set(self._passed_over)
        for folder, inner, names in os.walk(self._entries, followlinks=True):
            if (real := Path(folder).resolve()) in seen or {JOURNAL, "pyvenv.cfg"} & set(names):
                inner.clear()
                continue
            seen.add(real)
            inner[:] = sorted(name for name in inner if not _NO_ONES_WORK.fullmatch(name))
            for name in names:
                if not _NO_ONES_WORK.fullmatch(name) and real / name not in self._passed_over:
                    path = Path(folder, name)
                    files[self._key(path)] = _hash(path)
        return files

    def _key(self, file: Path) -> str:
        """Quoted, since JSON cannot hold every name that a disk can."""
        return quote(os.fsencode(file.relative_to(self._entries).as_posix()))

    def _remove_rounds(self, but_of: Collection[int]) -> None:
        """Those of a seating that was cut short may be half written, or end otherwise next time."""
        for file in self.path.iterdir():
            if (found := _ROUND_FILE.fullmatch(file.name)) and int(found[1] or 0) not in but_of:
                file.unlink()

    def _raw_lines(self) -> list[bytes]:
        return self._journal.read_bytes().split(b"\n") if self._journal.exists() else [b""]

    def _append(self, line: _Line) -> None:
        """The line break comes first, so that a half-written line cannot spoil the next."""
        with self._journal.open("ab") as journal:
            journal.write(b"\n" + msgspec.json.encode(line))
            journal.flush()
            flush(journal.fileno())


@contextmanager
def cached_folder(command: object) -> Iterator[Path]:
    """Without --save, each command has a folder in the user's cache, and only the latest stay."""
    cache = platformdirs.user_cache_path("flashdown", appauthor=False) / "contests"
    folder = cache / hashlib.sha256(ascii(command).encode()).hexdigest()[:12]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        folder.touch()
        latest_first = sorted(cache.iterdir(), key=lambda each: (each != folder, -each.stat().st_mtime))
    except OSError:  # As in a container with no home.
        with TemporaryDirectory() as temporary:
            yield Path(temporary)
        return
    for old in latest_first[CACHED_CONTESTS:]:
        with suppress(OSError, SaveFolderError):
            SaveFolder(old, old).close()  # It raises for one that is in use.
            shutil.rmtree(old)
    yield folder


def _read_header(line: bytes) -> _Header:
    try:
        if msgspec.json.decode(line, type=_Version).version > VERSION:
            raise OtherContestError("a newer Flashdown wrote it")
        return msgspec.json.decode(line, type=_Header)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise OtherContestError(f"the first line of its {JOURNAL} is damaged") from None


def _read_lines(lines: Sequence[bytes]) -> Iterator[_Line]:
    decoder = msgspec.json.Decoder(_Line)
    for line in lines:
        with suppress(msgspec.DecodeError, UnicodeDecodeError):
            yield decoder.decode(line)


def _settings(plan: ContestPlan) -> dict[str, object]:
    return {
        "--edition": plan.rules.edition,
        "--seats": plan.seats,
        "--rounds": plan.rounds,
        "--seconds": plan.limits.to_move,
        "--megabytes": plan.limits.megabytes,
        "--with": ",".join(plan.levels),
    } | {f"the rule {name}": value for name, value in plan.options.items()}


def _check_settings(header: _Header, plan: ContestPlan, any_seed: bool) -> None:
    now = msgspec.json.decode(msgspec.json.encode(_settings(plan)))
    now["--seed"] = header.seed if any_seed else plan.seed
    if differences := [
        f"{name} was {json.dumps(was)}, not {json.dumps(now[name])}"
        for name, was in (header.settings | {"--seed": header.seed}).items()
        if now.get(name, was) != was
    ]:
        raise OtherContestError(listed(differences))


def _changes(before: dict[str, str], now: dict[str, str]) -> dict[str, str]:
    return {
        path: "added" if path not in before else "removed" if path not in now else "changed"
        for path in sorted(before.keys() | now.keys())
        if before.get(path) != now.get(path)
    }


def _unquoted(key: str) -> str:
    return os.fsdecode(unquote_to_bytes(key))


def _hash(file: Path) -> str:
    """Empty for what cannot be read."""
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as opened:
                return hashlib.file_digest(opened, "sha256").hexdigest()
    return ""
