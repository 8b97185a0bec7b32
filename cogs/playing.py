"""Requests made during a match."""

import asyncio

from bot.model.game import Game
from bot.model.refusal import Refusal, RefusedError
from bot.service import clocks, coaching, play, seating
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
    await request.show_hand(await request.act(lambda game: seating.come_back(game, request.person.id)))


async def move(request: Request, press: Press) -> None:
    seen, made, user_id = press.text(0), _move_in(press), request.person.id
    await request.show_hand(
        await request.act(lambda game: play.move(game, user_id, seen, made, request.tables.chance))
    )


async def choose_suit(request: Request, press: Press) -> None:
    eight = _move_in(press).card
    game = await _checked_turn(request, press.text(0))
    if not any(
        move.card is eight and move.call is not None for move in play.own_turn(game, request.person.id).legal
    ):
        raise RefusedError(Illegal.DOES_NOT_FIT)
    await request.show_hand(game, Overlay(calling=eight))


async def cancel_suit(request: Request, press: Press) -> None:
    await request.show_hand(await _checked_turn(request, None))


async def hint(request: Request, press: Press | None = None) -> None:
    game = await request.act(lambda game: coaching.take_hint(game, request.person.id))
    advice = advise(play.own_turn(game, request.person.id))
    await request.show_hand(
        game, Overlay(note=hint_text(advice, game.table, request.fmt), hinted=advice.move)
    )


async def review(request: Request, press: Press) -> None:
    game, deal_number = request.game, press.number(0)
    seat = seating.require_seat(game.table, request.person.id)
    coaching.require_finished(game, deal_number)
    found = await asyncio.to_thread(
        coaching.review_deal, await request.hall.record_of(game), seat, deal_number
    )
    await request.show(review_screen(found, game.table, request.fmt), game)


async def next_deal(request: Request, press: Press) -> None:
    seen, user_id = press.number(0), request.person.id
    await request.show_hand(
        await request.act(lambda game: play.ready(game, user_id, seen, request.tables.now()))
    )


async def pause(request: Request, press: Press) -> None:
    await request.show_hand(
        await request.act(lambda game: clocks.pause(game, request.person.id, request.tables.now()))
    )


async def resume(request: Request, press: Press | None = None) -> None:
    await request.show_hand(
        await request.act(lambda game: clocks.resume(game, request.person.id, request.tables.now()))
    )


async def score(request: Request) -> None:
    game = await request.hall.last_dealt_in(request.channel_id, request.person.id)
    await request.show(score_screen(game.table, public_view(game.dealt), request.fmt), game)


async def _checked_turn(request: Request, seen: str | None) -> Game:
    def check(game: Game) -> Game:
        play.own_turn(game, request.person.id, seen)
        return game

    return await request.act(check)


def _move_in(press: Press) -> Move:
    if press.text(1) not in MOVES:
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    return MOVES[press.text(1)]
