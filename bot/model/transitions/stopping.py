"""How a table stops: for now, or for good. The other transitions build on these."""

from collections.abc import Iterable

from bot.model.daily import end_of
from bot.model.game import Game
from bot.model.kinds import Casual, Daily, PlayedOn, Rated
from bot.model.person import Person
from bot.model.phases import Ending, Lobby, Over, Parked, Recalling
from bot.model.player import PLAYING, Asking, Away, Exit, Out
from bot.model.typed_replace import replace


def finish(game: Game, ending: Ending, now: float, by: Person | None = None) -> Game:
    if game.table.ending is not None:
        return game
    if isinstance(game.table.kind, Rated):
        game = game.with_kind(replace(game.table.kind, forgotten=()))
    ending = Ending.NEVER_DEALT if game.match is None else ending
    return _cleared(game).with_phase(Over(ending, now + game.table.pace.kept, by))


def park(game: Game, now: float) -> Game:
    """Free the channel. A match is kept for later, but a lobby has nothing worth keeping."""
    table = game.table
    if not table.live or table.in_tournament:
        return game
    if isinstance(table.phase, Lobby):
        return finish(game, Ending.ABANDONED, now)
    expires_at = end_of(table.kind.day) if isinstance(table.kind, Daily) else now + table.pace.kept
    return _cleared(game).with_phase(Parked(expires_at))


def wait_for(game: Game, seat: int, now: float) -> Game:
    """Park a rated match until this seat, and any that has left, presses Resume."""
    return (
        _cleared(game)
        .with_presence(seat, Away())
        .with_phase(Recalling(now + game.table.pace.recall, called=True))
    )


def _cleared(game: Game) -> Game:
    """Nobody waits at a table that has stopped."""
    for seat, player in game.table.players:
        if isinstance(player.presence, Asking):
            game = game.with_player(seat, None)
        elif player.plays:
            game = game.with_player(seat, replace(player, presence=PLAYING, seconds_away=0))
    return without_watches(without_votes(game.with_table(replace(game.table, moved_at=0))))


def without_watches(game: Game) -> Game:
    return game.with_table(replace(game.table, watches=())) if game.table.watches else game


def without_votes(game: Game) -> Game:
    kind = game.table.kind
    return game.with_kind(replace(kind, votes=())) if isinstance(kind, Rated) and kind.votes else game


def go_out(game: Game, seats: Iterable[int], reason: Exit, now: float) -> Game:
    table = game.table
    orders = [player.presence.order for _, player in table.players if isinstance(player.presence, Out)]
    out = Out(reason, max(orders, default=0) + 1, len(game.dealt.gains))
    for seat in seats:
        game = game.with_presence(seat, out)
    if isinstance(table.kind, Rated) and len(game.table.still_in) < 2:
        return finish(game, Ending.LAST_ONE_IN, now)
    # Those who voted did so with someone else still in.
    return after_departure(without_votes(game), now)


def after_departure(game: Game, now: float) -> Game:
    table = game.table
    if not table.in_tournament and not any(player.holds_seat for _, player in table.players):
        return finish(game, Ending.ABANDONED, now)
    game = with_host(game)
    return game if table.present else park(game, now)


def with_host(game: Game) -> Game:
    """Keep a host who is playing, or else hand over to the next person who is."""
    table, kind = game.table, game.table.kind
    if not isinstance(kind, Casual | Rated | PlayedOn):
        return game
    holders = [seat for seat, player in table.players if player.holds_seat and player.dealt_in]
    host = min(
        holders,
        key=lambda seat: (not table.player(seat).plays, (seat - kind.host) % len(table.seats)),
        default=kind.host,
    )
    return game if host == kind.host else game.with_kind(replace(kind, host=host))
