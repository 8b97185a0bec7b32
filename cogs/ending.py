"""Requests that end a table, or someone's part in a rated match."""

from contextlib import suppress

from bot.model.game import Game
from bot.model.kinds import Daily, Motion
from bot.model.refusal import RefusedError
from bot.model.transitions import ending
from bot.ui import questions
from bot.ui.components import Screen
from bot.ui.custom_ids import Press
from bot.ui.notices import notice
from bot.ui.table import table_screen
from cogs.confirming import confirmed
from cogs.request import Request
from engine.view import public_view


async def end(request: Request, press: Press | None = None) -> None:
    if press is None and isinstance(request.table.kind, Daily) and request.moderator:
        # Their own daily deal must not keep a moderator from the channel's table.
        with suppress(RefusedError):
            await request.aim_at_table_in_front(public_only=True)
    table, person = request.table, request.person
    if table.ending is None and (seat := table.seat_of(person)) in table.still_in:
        game = await request.game()
        return await request.show(
            questions.ways_to_end(game.table, public_view(game.dealt), seat, game.stage, request.fmt)
        )
    ending.require_may_call_off(table, person, moderator=request.moderator)
    game = await request.game()
    if game.table.entrants:
        return await request.show(questions.moderating(game.table, public_view(game.dealt), request.fmt))

    def close_own_lobby(game: Game, now: float) -> Game:
        alone = game.match is None and len(game.table.seats) == 1 and game.table.seat_of(person) is not None
        return ending.call_off(game, person, now, moderator=False) if alone else game

    game = await request.change(close_own_lobby)
    if game.table.ending is not None:
        return await _show_outcome(request, game)
    return await request.show(
        questions.call_off_question(game.table, game.public, person, game.stage, request.fmt)
    )


async def call_off(request: Request, press: Press) -> None:
    person, moderator = request.person, request.moderator
    ending.require_may_call_off(request.table, person, moderator=moderator)
    if game := await confirmed(
        request,
        press,
        lambda game: questions.call_off_question(game.table, game.public, person, game.stage, request.fmt),
        lambda game, now: ending.call_off(game, person, now, moderator=moderator),
    ):
        await _show_outcome(request, game)


async def put_out(request: Request, press: Press) -> None:
    person, moderator, user_id = request.person, request.moderator, press.number(0)
    seat = ending.seat_to_put_out(request.table, person, user_id, moderator=moderator)
    if game := await confirmed(
        request,
        press,
        lambda game: questions.put_out_question(
            game.table, public_view(game.dealt), seat, game.stage, request.fmt
        ),
        lambda game, now: ending.put_out(game, person, user_id, now, moderator=moderator),
    ):
        await _show_outcome(
            request, game, request.fmt.say("{name} is out.", name=request.fmt.person(game.table, seat))
        )


async def resign(request: Request, press: Press) -> None:
    ending.require_still_in(request.table, request.person)
    if game := await confirmed(
        request,
        press,
        lambda game: questions.resign_question(game.table, public_view(game.dealt), game.stage, request.fmt),
        lambda game, now: ending.resign(game, request.person, now),
    ):
        await _show_outcome(request, game, request.fmt.say("You have resigned. The others play on."))


async def vote(request: Request, press: Press) -> None:
    motion, stage, in_favour = press.member(0, Motion), press.number(1), bool(press.number(2))
    must_ask = False

    def cast(game: Game, now: float) -> Game:
        nonlocal must_ask
        voted = ending.vote(game, request.person, motion, stage, now, in_favour=in_favour)
        must_ask = voted.table.ending is not None and press.confirmed_stage is None
        return game if must_ask else voted

    game = await request.act(cast)
    if must_ask:
        question = questions.last_vote_question(game.table, public_view(game.dealt), stage, request.fmt)
        return await request.show(question, in_place=True)
    if game.table.ending is not None or game.table.live != request.table.live:
        return await _show_outcome(request, game)
    seat = ending.require_still_in(game.table, request.person)
    screen = questions.ways_to_end(game.table, public_view(game.dealt), seat, game.stage, request.fmt)
    return await request.show(screen, in_place=True)


async def think_again(request: Request, press: Press) -> None:
    await request.reply.in_place(notice(request.fmt.say("Nothing has changed.")))


async def _show_outcome(request: Request, game: Game, if_it_goes_on: str | None = None) -> None:
    goes_on = game.table.ending is None and if_it_goes_on
    screen: Screen = notice(goes_on) if goes_on else table_screen(game.table, game.public, request.fmt)
    await request.publisher.catch_up(request.reply, game)
    await request.reply.in_place(screen)
