"""Keeping discord.py, and the tests, on this machine."""

import contextlib
import ipaddress
import socket
from unittest.mock import patch

from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

API = "/api/v10"
GATEWAY = "/gateway"
ADDRESS_VARIABLE = "CRAZY8_STAND_IN"


def is_loopback(host):
    host = host.decode() if isinstance(host, bytes) else host
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def only_loopback(getaddrinfo):
    def guarded(host, *args, **kwargs):
        if host is not None and not is_loopback(host):
            raise socket.gaierror(socket.EAI_NONAME, f"tests may only look up loopback, not {host!r}")
        return getaddrinfo(host, *args, **kwargs)

    return guarded


def gateway_url(address):
    return URL(address).with_scheme("ws").with_path(GATEWAY)


@contextlib.contextmanager
def pointed_at(address):
    """Send discord.py's REST and gateway traffic to a stand-in."""
    if not is_loopback(URL(address).host):
        raise ValueError(f"the stand-in must be on loopback, not at {address!r}")
    with (
        patch.object(Route, "BASE", str(URL(address).with_path(API))),
        patch.object(DiscordWebSocket, "DEFAULT_GATEWAY", gateway_url(address)),
    ):
        yield
