"""Which changes need no edit, and which may wait so that several share one. All others are shown at once."""

from bot.model.game import Game
from bot.model.person import Person
from bot.model.phases import InPlay
from engine.deal import Deal
from engine.events import Skipped


def is_hidden(before: Game, game: Game) -> bool:
    """A move within a turn that stays open. Even the timing of an edit that it set off would tell of it."""
    if before.match is None or game.match is before.match or before.table.phase != game.table.phase:
        return False
    return _as_others_see(before) is _as_others_see(game)


def _as_others_see(game: Game) -> Deal:
    return game.dealt.deal.began or game.dealt.deal


def table_may_wait(before: Game, game: Game) -> bool:
    """A person alone plays from their hand."""
    if before.match is None or game.match is before.match or not (before.table.live and game.table.brisk):
        return False
    return len(before.table.players) == len(game.table.players) == 1


def hand_may_wait(before: Game, game: Game, person: Person) -> bool:
    """Others have moved, and that has done nothing to this person, their cards or what they can press."""
    was, now = before.table, game.table
    if game.match is before.match or not (isinstance(was.phase, InPlay) and isinstance(now.phase, InPlay)):
        return False
    old, new, seat = _as_others_see(before), _as_others_see(game), now.seat_ever_of(person)
    return (
        seat is not None
        and seat not in (old.turn, new.turn)
        and not now.slow
        and Skipped(seat) not in new.history[len(old.history) :]
        and (old.hands[seat], old.numbers) == (new.hands[seat], new.numbers)
        and (old.last_calls, old.exposed) == (new.last_calls, new.exposed)
        and (was.seats[seat], was.kind, was.present) == (now.seats[seat], now.kind, now.present)
    )
