"""Which changes may wait, so that several share one edit. All others are shown at once."""

from bot.model.game import Game
from bot.model.person import Person
from bot.model.phases import InPlay


def _played_on(before: Game, game: Game) -> bool:
    moved = before.match is not None and game.match is not before.match
    return moved and before.table.brisk and game.table.brisk


def table_may_wait(before: Game, game: Game) -> bool:
    """A person alone plays from their hand."""
    return _played_on(before, game) and len(before.table.people) == len(game.table.people) == 1


def hand_may_wait(before: Game, game: Game, person: Person) -> bool:
    """Others have moved, which changes neither this person's cards nor anything that they can press."""
    was, now, seat = before.table, game.table, game.table.seat_of(person)
    if seat is None or not (
        _played_on(before, game) and isinstance(was.phase, InPlay) and isinstance(now.phase, InPlay)
    ):
        return False
    old, new = before.dealt.deal, game.dealt.deal
    return (
        seat not in (old.turn, new.turn)
        and (old.hands[seat], old.exposed, old.numbers) == (new.hands[seat], new.exposed, new.numbers)
        and (was.seats[seat], was.kind, was.present) == (now.seats[seat], now.kind, now.present)
    )
