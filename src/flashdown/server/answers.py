"""Reads a request to `/api`, and answers it with JSON or a refusal."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Final, TypeVar

import msgspec
from aiohttp import web

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.store import StoreError
from flashdown.table.protocol.reading import LONGEST_MESSAGE
from flashdown.table.protocol.updates import Refused, encode

_T = TypeVar("_T")
_Route = Callable[[web.Request], Awaitable[web.Response]]
_log: Final = logging.getLogger(__name__)

MALFORMED: Final = Refusal("malformed")
TOO_BIG: Final = Refusal("too_big")
LONGEST_UPLOAD: Final = 300  # Seconds. Enough for the largest table file at 1 Mbit/s.


class HttpRefusalError(IllegalMoveError):
    def __init__(self, refusal: Refusal, status: int) -> None:
        super().__init__(refusal)
        self.status = status


def json_answer(value: object, status: int = 200) -> web.Response:
    return web.Response(body=encode(value), status=status, content_type="application/json")


async def read_body(request: web.Request, largest: int, too_large: Refusal) -> bytes:
    try:
        async with asyncio.timeout(LONGEST_UPLOAD):
            body = await request.clone(client_max_size=largest + 1).read()
    except TimeoutError:
        raise HttpRefusalError(Refusal("offline"), 408) from None
    except web.HTTPRequestEntityTooLarge:
        raise HttpRefusalError(too_large, 413) from None
    except (web.RequestPayloadError, ConnectionError):
        raise IllegalMoveError(MALFORMED) from None
    if len(body) > largest:
        raise HttpRefusalError(too_large, 413)
    return body


async def read_json(request: web.Request, kind: type[_T]) -> _T:
    try:
        return msgspec.json.decode(await read_body(request, LONGEST_MESSAGE, TOO_BIG), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise IllegalMoveError(MALFORMED) from None


def with_refusals(route: _Route) -> _Route:
    """Turns the route's IllegalMoveError or StoreError into a refusal that the page can word."""

    async def answer(request: web.Request) -> web.Response:
        try:
            return await route(request)
        except IllegalMoveError as error:
            status = error.status if isinstance(error, HttpRefusalError) else 400
            return json_answer(Refused(error.refusal), status)
        except StoreError as error:
            _log.error("A request to %.60r failed in the store: %s", request.path, error)
            return json_answer(Refused(Refusal("cannot_store")), 503)

    return answer
