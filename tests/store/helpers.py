from flashdown.store.sqlite import SqliteStore


async def unused_for(store, seconds):
    return [code async for code in store.unused_for(seconds)]


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


async def read_from(folder, code):
    store = SqliteStore(folder)
    try:
        return await store.read(code)
    finally:
        await store.close()
