"""Dealing and moving, for people and for the AI."""

from random import Random

from msgspec.structs import replace

from bot.model.game import Game
from bot.model.options import terms_of
from bot.model.refusal import Refusal, RefusedError
from bot.model.stamp import stamp
from bot.model.table import ANYONE_DEALS_AFTER, NEXT_DEAL_AFTER, Presence, Seat, Status
from bot.service.seating import come_back, require_live, require_seat
from engine import record
from engine.ai.players import PLAYERS
from engine.ai.review import is_among_best
from engine.cards import shuffler
from engine.deal import legal_moves
from engine.moves import DRAW, PASS, Illegal, IllegalMoveError, Move
from engine.rules import PRACTICE_DEAL
from engine.view import SeatView, seat_view


def deal(game: Game, user_id: int, seen_version: int, now: float, chance: Random) -> Game:
    table = game.table
    require_live(table)
    require_seat(table, user_id)
    if table.status is not Status.LOBBY:
        return come_back(game, user_id)
    if user_id != table.host and now < (opens := table.opened_at + ANYONE_DEALS_AFTER):
        raise RefusedError(Refusal.HOST_DEALS, when=opens)
    if seen_version != table.options_version:
        raise RefusedError(Refusal.OPTIONS_CHANGED)
    terms = terms_of(table.options, len(table.seats))
    seats = table.seats + (Seat(),) * (terms.seats - len(table.seats))
    game = game.with_table(status=Status.PLAYING, seats=seats, rated=table.would_be_rated)
    return game.advanced(*record.start(terms, chance.randrange(terms.seats), shuffler(chance)))


def own_turn(game: Game, user_id: int, seen: str | None = None) -> SeatView:
    """The person's view, provided that it is their turn and, if they name one, the position they saw."""
    seat = _playing_seat(game, user_id)
    view = seat_view(game.dealt, seat)
    if seen is not None and seen != stamp(view):
        raise RefusedError(Refusal.STALE)
    if not view.legal:
        raise RefusedError(Refusal.NOT_YOUR_TURN if view.public.outcome is None else Illegal.DEAL_OVER)
    return view


def move(game: Game, user_id: int, seen: str, made: Move, chance: Random) -> Game:
    view = own_turn(game, user_id, seen)
    game = _apply(replace(game, chosen_line=game.line_count), made, chance)
    # One tap of Draw goes on drawing for as long as the rules leave no choice.
    while game.dealt.deal.drawn and legal_moves(game.dealt.deal) == (DRAW,):
        game = _apply(game, DRAW, chance)
    seat = game.table.seats[view.seat]
    judged = len(view.legal) > 1 and seat.hinted_at != seen
    return game.with_seat(
        view.seat,
        missed_turns=0,
        newcomer=False,
        choices=seat.choices + judged,
        good_choices=seat.good_choices + (judged and is_among_best(view, made)),
    )


def ready(game: Game, user_id: int, seen_deal: int, now: float) -> Game:
    seat = _playing_seat(game, user_id)
    if seen_deal != game.dealt.deal_number:
        raise RefusedError(Refusal.ALREADY_DEALT)
    if game.dealt.deal.outcome is None:
        raise RefusedError(Illegal.DEAL_NOT_OVER)
    game = game.with_seat(seat, ready=True)
    return game.with_table(next_deal_at=game.table.next_deal_at or now + NEXT_DEAL_AFTER)


def next_deal(game: Game, chance: Random) -> Game:
    seats = tuple(replace(seat, ready=False, agrees_to_end=False) for seat in game.table.seats)
    game = game.with_table(seats=seats, next_deal_at=None)
    return game.advanced(*record.next_deal(game.dealt, shuffler(chance)))


def automatic_step(game: Game, chance: Random) -> Game | None:
    """The next thing that happens without a person, or None if the table now waits for one."""
    table, match = game.table, game.match
    if table.status is not Status.PLAYING or match is None:
        return None
    if match.deal.outcome is not None:
        return next_deal(game, chance) if all(seat.ready for seat in table.playing) else None
    if table.seats[match.deal.turn].presence is not Presence.PLAYING:
        return _ai_move(game, chance)
    if not match.deal.stock and legal_moves(match.deal) == (PASS,):
        return _apply(game, PASS, chance)
    return None


def ai_turn(game: Game, chance: Random) -> Game:
    """Let the AI finish the turn in progress."""
    turn_count = game.dealt.deal.turn_count
    while game.dealt.deal.turn_count == turn_count:
        game = _ai_move(game, chance)
    return game


def _ai_move(game: Game, chance: Random) -> Game:
    view = seat_view(game.dealt, game.dealt.deal.turn)
    return _apply(game, PLAYERS[game.table.options.ai](view, chance), chance, by_ai=True)


def _apply(game: Game, made: Move, chance: Random, *, by_ai: bool = False) -> Game:
    before = game.dealt
    if game.seed is not None:
        # The same choices then lead to the same cards, whenever and wherever they are made.
        chance = Random(f"{game.seed}/{game.line_count}")
    try:
        game = game.advanced(*record.move(before, made, shuffler(chance)))
    except IllegalMoveError as error:
        raise RefusedError(error.reason) from None
    seat = game.table.seats[before.deal.turn]
    turn_ended = game.dealt.deal.turn_count > before.deal.turn_count
    if turn_ended and seat.presence is not Presence.REMOVED and before.deal_number != PRACTICE_DEAL:
        game = game.with_seat(before.deal.turn, turns=seat.turns + 1, ai_turns=seat.ai_turns + by_ai)
    return game if game.dealt.winners is None else game.with_table(status=Status.FINISHED)


def _playing_seat(game: Game, user_id: int) -> int:
    require_live(game.table)
    seat = require_seat(game.table, user_id)
    if game.table.seats[seat].presence is not Presence.PLAYING:
        raise RefusedError(Refusal.AI_HAS_SEAT)
    return seat
