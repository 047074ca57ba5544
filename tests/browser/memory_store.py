"""A store that needs no thread, so that a browser test knows when the server has finished."""

from collections import defaultdict

from flashdown.store import KEPT_MARK, LAST_NUMBER, Record, StoreError, new_owner_key


class MemoryStore:
    shared = False

    def __init__(self):
        self.records = defaultdict(list)
        self.archives = defaultdict(dict)
        self.key = new_owner_key()
        self.full = False

    async def take(self, code):
        return 1

    async def append(self, code, first, entries, epoch=0):
        await self.probe()
        assert first == len(self.records[code])
        self.records[code] += entries

    async def make(self, code, entries, archive):
        await self.append(code, 0, entries)
        self.archives[code] = dict(archive)

    async def replace(self, code, entries, epoch, archive=None, erase_before=0):
        await self.probe()
        self.records[code] = list(entries)
        self.archives[code] |= archive or {}
        self.archives[code] = await self.read_archive(code, erase_before) if entries else {}

    async def read(self, code):
        return list(self.records[code])

    async def read_archive(self, code, first=0, last=LAST_NUMBER):
        return {number: data for number, data in self.archives[code].items() if first <= number <= last}

    async def kept(self):
        for code, entries in sorted(self.records.items()):
            if any(each.startswith(KEPT_MARK) for each in entries):
                yield Record(code, entries)

    async def owner_key(self):
        return self.key

    async def replace_owner_key(self, old, new):
        if replaced := self.key == old:
            self.key = new
        return replaced

    async def has_reached(self, size):
        parts = [*self.records.values(), *(each.values() for each in self.archives.values())]
        return sum(len(data) for part in parts for data in part) >= size

    async def probe(self):
        if self.full:
            raise StoreError("disk full")

    async def pass_time(self, seconds):
        pass

    async def unused_for(self, seconds):
        return
        yield
