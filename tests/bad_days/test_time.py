"""How the bot learns Discord's time."""

import pytest

from bot.runtime.clock import Clock


@pytest.fixture
def observed(monkeypatch):
    times, observe = [], Clock.observe

    def noted(clock, moment):
        times.append(moment)
        observe(clock, moment)

    monkeypatch.setattr(Clock, "observe", noted)
    return times


async def test_the_date_header_is_read_once_and_tracing_then_stops(observed, day):
    before = day.requests
    await day.bot.application_info()
    assert day.requests > before > 1
    # The stand-in's year is not the host's.
    assert observed == [pytest.approx(day.wire.now(), abs=10)]
    assert day.bot.services.clock.now() == pytest.approx(day.wire.now(), abs=1)
    assert day.bot.http._HTTPClient__session.trace_configs == []
