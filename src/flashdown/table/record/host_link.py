"""The link that seats a table's host. It is worked out and never stored, so listing links writes nothing."""

import hmac


def link_seed(host_hash: str | None, link_number: int) -> str:
    """It changes when the table changes hands, and when its link is replaced."""
    return f"{host_hash or ''} {link_number}"


def host_secret(owner_key: str, code: str, link_seed: str) -> str:
    """`owner_key` is that of whoever runs the server."""
    return hmac.new(owner_key.encode(), f"{code} {link_seed}".encode(), "sha256").hexdigest()[:32]


def is_host_secret(given: str, owner_key: str, code: str, link_seed: str) -> bool:
    return same_secret(given, host_secret(owner_key, code, link_seed))


def same_secret(given: str, real: str) -> bool:
    """In constant time."""
    return hmac.compare_digest(given.encode(), real.encode())
