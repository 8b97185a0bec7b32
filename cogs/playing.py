"""Requests made during a match."""

from bot.model.game import Game
from bot.model.kinds import PlayedOn
from bot.model.phases import Lobby
from bot.model.refusal import Refusal, RefusedError
from bot.model.transitions import hints, play, seating
from bot.model.transitions.guards import require_unfinished
from bot.ui.advice import hint_text
from bot.ui.custom_ids import Press
from bot.ui.hand import Overlay
from bot.ui.review import review_screen
from bot.ui.score import score_screen
from cogs.request import Request
from engine.ai.coach import advise
from engine.moves import MOVES, Illegal, Move
from engine.view import public_view


async def my_hand(request: Request, press: Press) -> None:
    await request.show_hand(await request.act(lambda game, _: seating.come_back(game, request.person)))


async def move(request: Request, press: Press) -> None:
    seen, made, chance = press.text(0), _move_in(press), request.tables.chance
    game = await request.act(lambda game, now: play.move(game, request.person, seen, made, now, chance))
    if not game.dealt.deal.drawn:
        request.services.meters.turn_taken()
    await request.show_hand(game)


async def choose_suit(request: Request, press: Press) -> None:
    eight = _move_in(press).card
    game = await _checked_turn(request, press.text(0))
    if not any(
        move.card is eight and move.call is not None for move in play.own_turn(game, request.person).legal
    ):
        raise RefusedError(Illegal.DOES_NOT_FIT)
    await request.show_hand(game, Overlay(calling=eight))


async def cancel_suit(request: Request, press: Press) -> None:
    await request.show_hand(await _checked_turn(request, None))


async def hint(request: Request, press: Press | None = None) -> None:
    game = await request.act(lambda game, _: hints.take_hint(game, request.person))
    advice = advise(play.own_turn(game, request.person))
    await request.show_hand(
        game, Overlay(note=hint_text(advice, game.table, request.fmt), hinted=advice.move)
    )


async def review(request: Request, press: Press) -> None:
    game, deal_number = await request.game(), press.number(0)
    seat = hints.seat_to_review(game, request.person, deal_number)
    found = await request.services.coaching.review(game.table.id, seat, deal_number)
    await request.show(review_screen(found, game.table, request.fmt))


async def next_deal(request: Request, press: Press) -> None:
    seen = press.number(0)
    await request.show_hand(await request.act(lambda game, _: play.ready(game, request.person, seen)))


async def score(request: Request) -> None:
    table = await request.aim_at_table_in_front()
    # A rematch that is not dealt yet still stands for the match before it, as does someone else's playing on.
    before_id = table.rematch_of if isinstance(table.phase, Lobby) else None
    if isinstance(table.kind, PlayedOn) and table.seat_of(request.person) is None:
        before_id = table.kind.settled_table
    before = await request.tables.readable(before_id)
    game = before or await request.game()
    if game.match is None:
        require_unfinished(table)
    await request.show(score_screen(game.table, public_view(game.dealt), request.fmt))


async def _checked_turn(request: Request, seen: str | None) -> Game:
    def check(game: Game, now: float) -> Game:
        play.own_turn(game, request.person, seen)
        return game

    return await request.act(check)


def _move_in(press: Press) -> Move:
    if press.text(1) not in MOVES:
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    return MOVES[press.text(1)]
