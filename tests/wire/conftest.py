import pytest

from tests.wire import StandIn
from tests.wire.scene import Scene
from tests.wire.toy_bot import ToyBot


@pytest.fixture
async def scene(clock):
    async with StandIn(clock=clock.now, rate_limits=False) as wire, wire.running(ToyBot()) as bot:
        yield Scene(wire, bot)
        assert wire.violations == []
