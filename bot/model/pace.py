"""Every length of time that a table waits, in seconds."""

from functools import cache

from msgspec import Struct

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class Pace(Struct, frozen=True, kw_only=True):
    turn: int
    practice_turn: int
    nudge_after: int = 20
    # How long before a slow turn runs out.
    reminder: int = 0
    moment_to_call: int = 5
    next_deal_after: int = 20
    anyone_deals_after: int = 2 * MINUTE
    newcomer_waits: int = 2 * MINUTE
    pause: int = 5 * MINUTE
    out_after: int = 5 * MINUTE
    idle: int = 10 * MINUTE
    idle_lobby: int = 10 * MINUTE
    recall: int = 7 * DAY
    # What is left of a recall that ran out while the bot was down.
    recall_grace: int = DAY
    kept: int = 30 * DAY


@cache
def live_pace(turn: int) -> Pace:
    return Pace(turn=turn, practice_turn=max(turn, 3 * MINUTE))


@cache
def slow_pace(turn: int) -> Pace:
    return Pace(
        turn=turn,
        practice_turn=turn,
        nudge_after=10 * MINUTE,
        reminder=turn // 4,
        anyone_deals_after=HOUR,
        newcomer_waits=turn,
        pause=turn,
        # It expires before then, so it never parks for being idle.
        idle=60 * DAY,
        idle_lobby=3 * DAY,
    )
