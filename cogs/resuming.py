"""Requests that pause a table, or bring one back."""

from bot.model.refusal import Refusal, RefusedError
from bot.model.transitions import resuming
from bot.service.resuming import resume as resume_table
from bot.ui.custom_ids import Press
from bot.ui.limits import MOST_CHOICES
from bot.ui.notices import parked_choice
from cogs.request import Request


async def pause(request: Request, press: Press) -> None:
    await request.show_hand(await request.act(lambda game, now: resuming.pause(game, request.person, now)))


async def resume(request: Request, press: Press | None = None) -> None:
    await request.show_hand(
        await resume_table(request.tables, request.table_id, request.person, request.location)
    )


async def resume_here(request: Request) -> None:
    try:
        table = await request.aim_at_table_in_front()
    except RefusedError:
        table = None
    if table is not None and table.live and table.seat_of(request.person) is not None:
        return await resume(request)
    parked = await request.services.finder.parked_in(request.person, request.channel_id, MOST_CHOICES)
    if not parked:
        return await _point_to_parked(request)
    if len(parked) > 1:
        return await request.show(parked_choice(parked, request.fmt))
    await request.aim_at(parked[0].id)
    return await resume(request)


async def resume_chosen(request: Request, press: Press) -> None:
    await request.aim_at(press.number(0))
    await resume(request)


async def _point_to_parked(request: Request) -> None:
    channels = await request.services.finder.channels_with_parked(
        request.person, request.interaction.guild_id
    )
    elsewhere = [f"<#{channel}>" for channel in channels if channel != request.channel_id][:MOST_CHOICES]
    if not elsewhere:
        raise RefusedError(Refusal.NOTHING_TO_RESUME)
    say = request.fmt.say
    await request.tell(
        say(
            "Your parked tables are in {channels}. Use `/crazy8 resume` there.",
            channels=say.listing(elsewhere),
        )
    )
