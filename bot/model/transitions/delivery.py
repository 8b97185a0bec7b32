"""What a table does about the publisher's reports."""

from typing import assert_never

from bot.model.game import Game
from bot.model.kinds import InTournament
from bot.model.phases import Ending, InPlay, Recalling
from bot.model.reports import Announced, CallPosted, NudgePosted, Report, TablePosted, Trouble
from bot.model.transitions import stopping, turn_clock
from bot.model.typed_replace import replace


def take_report(game: Game, report: Report, now: float) -> Game:
    table = game.table
    match report:
        case TablePosted(message_id):
            return game.with_table(replace(table, message_id=message_id))
        case NudgePosted(message_id):
            game = game.with_table(replace(table, nudge_id=message_id))
            return game if message_id is None else _nudge_arrived(game)
        case CallPosted(message_id):
            assert isinstance(table.kind, InTournament)
            return game.with_kind(replace(table.kind, call_id=message_id))
        case Announced():
            return game
        case Trouble.CHANNEL_GONE:
            # With its messages forgotten, nothing tries to write to the place that has gone.
            game = game.with_table(replace(table, message_id=None, nudge_id=None))
            return stopping.finish(game, Ending.CHANNEL_GONE, now)
        case Trouble.THREAD_LOCKED:
            return stopping.park(game, now)
        case Trouble.NEVER_SHOWN:
            # A lobby that nobody can see must not hold its channel.
            return stopping.park(game, now) if game.match is None else game
    assert_never(report)


def _nudge_arrived(game: Game) -> Game:
    phase = game.table.phase
    if isinstance(phase, Recalling):
        return game.with_phase(replace(phase, called=True))
    return turn_clock.nudge_arrived(game, phase) if isinstance(phase, InPlay) else game
