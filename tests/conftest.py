import socket

import pytest

from tests.wire.loopback import only_loopback


@pytest.fixture(autouse=True)
def _stay_on_this_machine(monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", only_loopback(socket.getaddrinfo))
