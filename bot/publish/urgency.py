"""Which changes may wait, so that several share one edit. All others are shown at once."""

from bot.model.game import Game
from bot.model.person import Person
from bot.model.phases import InPlay
from engine.events import Skipped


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
    old, new, seat = before.dealt.deal, game.dealt.deal, now.seat_ever_of(person)
    return (
        seat is not None
        and seat not in (old.turn, new.turn)
        and not now.slow
        and Skipped(seat) not in new.history[len(old.history) :]
        and (old.hands[seat], old.exposed, old.numbers) == (new.hands[seat], new.exposed, new.numbers)
        and (was.seats[seat], was.kind, was.present) == (now.seats[seat], now.kind, now.present)
    )
