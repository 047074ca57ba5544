"""What `--relay` and `--ice` take, and what they say of the rest."""

import pytest

from flashdown.export.services import read_ice, read_relays


def test_relays_are_tidied_and_each_is_kept_once():
    typed = [" WSS://Relay.Example.org:443 ", "wss://relay.example.org", "wss://bücher.example:8443/v2"]
    assert read_relays(typed) == ["wss://relay.example.org", "wss://xn--bcher-kva.example:8443/v2"]


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "none",
        "relay.example.org",
        "https://relay.example.org",
        "wss://*.example.org",
        "wss://relay.example.org;script-src",
        'wss://relay.example.org"',
        "wss://one.example.org/,wss://two.example.org",
        "wss://one.example.org/ wss://two.example.org",
        "wss://ann:secret@relay.example.org",
        "wss://relay.example.org/#top",
        "wss://relay.example.org:0",
        "wss://relay.example.org:70000",
        "wss://[2001:db8::1]",
    ],
)
def test_what_a_browser_or_its_content_policy_would_not_take_is_no_relay(typed):
    with pytest.raises(ValueError, match="is not a relay's address"):
        read_relays([typed])


def test_a_relay_without_tls_must_be_on_this_computer():
    assert read_relays(["ws://localhost:7777"]) == ["ws://localhost:7777"]
    with pytest.raises(ValueError, match="Use wss://"):
        read_relays(["ws://relay.example.org"])


@pytest.mark.parametrize(
    ("typed", "server"),
    [
        (" STUN:Example.org ", {"urls": "stun:example.org"}),
        ("stun://[2001:db8::1]:3478", {"urls": "stun:[2001:db8::1]:3478"}),
        (
            "turns:1700%3AAnn:P@ss/+=:%25@example.org:443?transport=tcp",
            {
                "urls": "turns:example.org:443?transport=tcp",
                "username": "1700:Ann",
                "credential": "P@ss/+=:%",
            },
        ),
    ],
)
def test_an_ice_server_is_given_as_webrtc_takes_it(typed, server):
    assert read_ice([typed, typed]) == [server]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ([""], "is not like"),
        (["example.org:3478"], "is not like"),
        (["stun:example.org:70000"], "is not like"),
        (["stun:one.example.org,stun:two.example.org"], "is not like"),
        (["turn:ann:secret@one.example.org,turn:ann:secret@two.example.org"], "more than one"),
        (["turn:ann:secret@example.org?transport=sctp"], "is not like"),
        (["turn:example.org"], "needs a user and a password"),
        (["stun:ann:secret@example.org"], "takes no user"),
        (["stun:example.org?transport=tcp"], "takes no user"),
        (["stun:example.org", "none"], "one or the other"),
    ],
)
def test_a_bad_ice_server_is_refused_with_the_reason(typed, words):
    with pytest.raises(ValueError, match=words):
        read_ice(typed)
