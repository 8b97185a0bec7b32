import pytest

from tests.operating.host import Host
from tests.wire import StandIn


@pytest.fixture
async def wire():
    async with StandIn.unhurried() as wire:
        yield wire
    assert wire.violations == []


@pytest.fixture
def host(wire, tmp_path):
    return Host(wire, tmp_path)
