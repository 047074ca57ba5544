"""Checks the owner's key and the invitation that derives from it, and limits guesses at them."""

from collections.abc import Callable
from typing import Final

from flashdown.rules.refusal import Refusal
from flashdown.server.answers import HttpRefusalError
from flashdown.server.kept.links import invitation_secret
from flashdown.server.tables import wire
from flashdown.store import Store
from flashdown.table.record.host_link import same_secret
from flashdown.table.traffic.rate_limiter import MINUTE, RateLimiter

WRONG_SECRETS_PER_MINUTE: Final = 60


class Guesses:
    """Each is counted first and refunded if it is right. Otherwise many could be made at once."""

    def __init__(self) -> None:
        self._limiter = RateLimiter(WRONG_SECRETS_PER_MINUTE, MINUTE)

    def count(self, address: str) -> None:
        if not self._limiter.take(address, wire.stamp()):
            raise HttpRefusalError(Refusal("too_often"), 429)

    def refund(self, address: str) -> None:
        self._limiter.refund(address)


class Keys:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._guesses = Guesses()
        self._last_key: str | None = None

    async def check_owner(self, address: str, given: str) -> None:
        await self._check(address, lambda key: same_secret(given, key), Refusal("not_owner"))

    async def check_invited(self, address: str, given: str) -> str:
        """The owner's key will do as well. Returns the invitation's secret."""

        def fits(key: str) -> bool:
            return same_secret(given, invitation_secret(key)) or same_secret(given, key)

        return invitation_secret(await self._check(address, fits, Refusal("not_invited")))

    async def replace(self, old: str, new: str) -> None:
        if not await self._store.replace_owner_key(old, new):
            raise HttpRefusalError(Refusal("not_owner"), 403)
        self._last_key = new

    async def _check(self, address: str, fits: Callable[[str], bool], refusal: Refusal) -> str:
        """Returns the owner's key, if it fits.

        A tunnel's visitors share one address, so what fitted last time is let past the limit on guesses.
        """
        is_guess = self._last_key is None or not fits(self._last_key)
        if is_guess:
            self._guesses.count(address)
        self._last_key = key = await self._store.owner_key()
        if not fits(key):
            raise HttpRefusalError(refusal, 403)
        if is_guess:
            self._guesses.refund(address)
        return key
