"""Requests that fill a table and set it up."""

from contextlib import suppress

from bot.model.choosing import page_of, parse_menu_choice
from bot.model.game import Game
from bot.model.option import Subject
from bot.model.phases import Lobby
from bot.model.refusal import RefusedError
from bot.model.transitions import lobby, seating
from bot.model.transitions.guards import require_host, require_live
from bot.ui.components import Screen
from bot.ui.custom_ids import Action, Press
from bot.ui.options import FIRST_PAGE, options_screen
from bot.ui.questions import leave_question, remove_question
from cogs import learning
from cogs.confirming import confirmed
from cogs.request import Request


async def join(request: Request, press: Press) -> None:
    if request.table.seat_of(request.person) is None:
        require_live(request.table, request.person)
    await request.show_hand(
        await request.services.lobbies.join(request.table, request.location, request.person)
    )


async def answer_newcomer(request: Request, press: Press) -> None:
    user_id, accept = press.number(0), bool(press.number(1))
    await request.show_hand(
        await request.act(
            lambda game, _: seating.answer_newcomer(game, request.person, user_id, accept=accept)
        )
    )


async def deal(request: Request, press: Press) -> None:
    game = await request.services.lobbies.deal(
        request.table, request.location, request.person, press.number(0)
    )
    await request.show_hand(game)
    if isinstance(request.table.phase, Lobby):
        with suppress(RefusedError):
            await learning.end_practice_at(request, game.table)


async def leave(request: Request, press: Press | None = None) -> None:
    def step_away(game: Game, now: float) -> Game:
        return seating.leave(game, request.person, now)

    def question(game: Game) -> Screen:
        return leave_question(game.table, game.public, game.stage, request.fmt)

    risky = seating.leaving_may_forfeit(request.table, request.person)
    game = await (confirmed(request, press, question, step_away) if risky else request.change(step_away))
    if game is None:
        return
    note = (
        request.fmt.say("It was already parked, so nobody is waiting for you.")
        if request.table.parked
        else None
    )
    await request.show_hand(game, note)


async def show_options(request: Request, press: Press) -> None:
    require_host(request.table, request.person)
    page = press.member(0, Subject) if press.arguments else FIRST_PAGE
    saved = (await request.server()).sets if page is Subject.CARDS else ()
    screen = options_screen(
        request.table, page, request.fmt, saved, press.optional(2), manager=request.manager
    )
    await request.show(screen, in_place=bool(press.arguments))


async def choose_option(request: Request, press: Press) -> None:
    page = page_of(press.text(0))
    saved = (await request.server()).sets if page is Subject.CARDS else ()
    choice = parse_menu_choice(press.text(0), press.text(1), saved)
    game = await request.act(lambda game, _: lobby.choose(game, request.person, choice))
    await request.reply.in_place(
        options_screen(game.table, page, request.fmt, saved, manager=request.manager)
    )


async def remove_player(request: Request, press: Press) -> None:
    user_id, person = press.number(0), request.person
    game = await confirmed(
        request,
        press,
        lambda game: remove_question(
            game.table, game.public, seating.removable_seat(game, person, user_id), game.stage, request.fmt
        ),
        lambda game, now: seating.remove(game, person, user_id, now),
    )
    if game is not None:
        await request.reply.in_place(options_screen(game.table, Subject.PLAYERS, request.fmt))


async def close_table(request: Request, press: Press) -> None:
    closed = bool(press.number(0))
    game = await request.act(lambda game, _: seating.set_closed(game, request.person, closed=closed))
    await request.reply.in_place(options_screen(game.table, Subject.PLAYERS, request.fmt))


async def invite(request: Request, press: Press) -> None:
    guests = tuple(request.picked_people()) if press.action is Action.INVITE or press.number(0) else None
    game = await request.act(lambda game, _: seating.set_guests(game, request.person, guests))
    await request.reply.in_place(options_screen(game.table, Subject.PLAYERS, request.fmt))
