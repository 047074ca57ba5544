"""The closed network that `scripts.offline` makes."""

import socket

import psutil

from scripts.offline import ADDRESS


def is_closed():
    cards = psutil.net_if_addrs().values()
    addresses = {each.address for card in cards for each in card if each.family == socket.AF_INET}
    return addresses == {"127.0.0.1", ADDRESS}
