"""Makes the browser's storage fail."""

# In the worker. A page sets how its storage behaves.
STORAGE_FAILS = b"""
let full = false;
new BroadcastChannel("full").onmessage = ({ data, target }) => target.postMessage((full = data));
const { put } = IDBObjectStore.prototype;
IDBObjectStore.prototype.put = function (...entry) {
  if (full && this.name === "written") throw new DOMException("", "QuotaExceededError");
  return put.apply(this, entry);
};
"""
_SET_FULL = """(full) => new Promise((resolve) => {
  Object.assign(new BroadcastChannel("full"), { onmessage: () => resolve() }).postMessage(full);
})"""


async def set_full(page, full):
    """A write fails at its last step, so all that it had done must be undone."""
    await page.evaluate(_SET_FULL, full)
