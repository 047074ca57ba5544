import os
import sys
import webbrowser
from http.client import HTTPConnection
from queue import Queue

import pytest
from yarl import URL

from flashdown.server.kept.owner_browser import open_as_owner

HOME, KEY = "http://localhost:8000/", "0123456789abcdef" * 2


@pytest.fixture
def address(monkeypatch):
    opened = Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    open_as_owner(URL(HOME), KEY)
    return URL(opened.get())


def leads_to(address):
    connection = HTTPConnection(address.host, address.port)
    try:
        connection.request("GET", address.path)
        return connection.getresponse().headers["Location"]
    finally:
        connection.close()


def test_the_browser_gets_an_address_without_the_key_that_leads_to_it_once(address):
    assert KEY not in str(address)
    assert leads_to(address.with_path("/guess")) == HOME
    assert leads_to(address) == f"{HOME}#owner={KEY}"
    with pytest.raises(ConnectionError):
        leads_to(address)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux says whose a socket is")
def test_another_user_who_reads_the_command_line_gets_no_key_and_spoils_nothing(address, monkeypatch):
    with monkeypatch.context() as server:
        server.setattr(os, "geteuid", lambda: os.getuid() + 1)
        assert leads_to(address) == HOME
    assert leads_to(address) == f"{HOME}#owner={KEY}"
