"""Requests made during a match."""

from bot.model.kinds import PlayedOn
from bot.model.phases import Lobby
from bot.model.player import Reaction
from bot.model.refusal import Refusal, RefusedError
from bot.model.transitions import hints, play, reacting, seating
from bot.model.transitions.guards import require_unfinished
from bot.ui.custom_ids import Press
from bot.ui.details import details_screen
from bot.ui.review import review_screen
from bot.ui.score import score_screen
from bot.ui.table import more_screen
from cogs.aiming import aim_at_hand_or_table
from cogs.request import Request
from engine.moves import MOVES, Move
from engine.view import public_view


async def my_hand(request: Request, press: Press) -> None:
    if request.table.challenged is not None and request.table.seat_ever_of(request.person) is not None:
        return await request.show_hand(await request.game())
    return await request.show_hand(await request.act(lambda game, _: seating.come_back(game, request.person)))


async def move(request: Request, press: Press) -> None:
    seen, made, chance = press.text(0).partition("/")[0], _move_in(press), request.tables.chance
    game = await request.act(lambda game, now: play.move(game, request.person, seen, made, now, chance))
    if game.dealt.deal.began is None:
        request.services.meters.turn_taken()
    await request.show_hand(game)


async def shout(request: Request, press: Press) -> None:
    about, seen, chance = press.number(0), press.text(1), request.tables.chance
    await request.show_hand(
        await request.act(lambda game, now: play.shout(game, request.person, about, seen, now, chance))
    )


async def hint(request: Request, press: Press | None = None) -> None:
    await request.show_hand(await request.act(lambda game, _: hints.take_hint(game, request.person)))


async def more(request: Request, press: Press) -> None:
    game = await request.act(lambda game, _: game)
    view = game.view_for(request.person)
    # It is the one live button of a waiting hand, so it also revives a hand that has gone stale.
    if view is None or not (
        game.table.live and request.publisher.hand_is_live(request.table_id, request.person)
    ):
        await request.show_hand(game)
    if view is not None and game.table.live:
        screen = more_screen(game.table, public_view(game.dealt), view.seat, request.fmt)
        await request.publisher.show_aside(request.reply, game, request.person, screen)


async def react(request: Request, press: Press) -> None:
    reaction = press.member(0, Reaction)
    if request.table.options.reactions and not (await request.defaults()).reactions:
        await request.change(lambda game, _: reacting.turn_off(game))
    if not request.reply.from_private:
        # A click on the table brings the token that will show the reaction.
        await request.publisher.catch_up(request.reply, await request.game())
    await request.change(lambda game, now: reacting.react(game, request.person, reaction, now))
    await request.reply.defer()


async def details(request: Request, press: Press) -> None:
    public = await request.tables.finished_deal(request.table_id, press.number(0))
    await request.show(details_screen(request.table.as_seen_by(request.person), public, request.fmt))


async def review(request: Request, press: Press) -> None:
    game, deal_number = await request.game(), press.number(0)
    seat = hints.seat_to_review(game, request.person, deal_number)
    deals = hints.deals_to_review(game, seat, deal_number)
    found = await request.services.coaching.review(game.table.id, seat, deals)
    await request.show(review_screen(found, deals, game.table, game.dealt.terms, request.fmt))


async def next_deal(request: Request, press: Press) -> None:
    seen = press.number(0)
    await request.show_hand(await request.act(lambda game, _: play.ready(game, request.person, seen)))


async def score(request: Request) -> None:
    table = await aim_at_hand_or_table(request)
    # A rematch that is not dealt yet still stands for the match before it, as does someone else's playing on.
    before_id = table.rematch_of if isinstance(table.phase, Lobby) else None
    if isinstance(table.kind, PlayedOn) and table.seat_of(request.person) is None:
        before_id = table.kind.settled_table
    before = await request.tables.readable(before_id)
    game = before or await request.game()
    if game.match is None:
        require_unfinished(table)
    await request.show(score_screen(game.table, public_view(game.dealt), request.fmt))


def _move_in(press: Press) -> Move:
    if press.text(1) not in MOVES or MOVES[press.text(1)].by is not None:
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    return MOVES[press.text(1)]
