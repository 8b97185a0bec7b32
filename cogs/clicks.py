"""Routes every button, menu and form by its custom_id."""

from collections.abc import Awaitable, Callable

import discord
from discord.ext import commands

from bot.model.transitions.guards import require_seat
from bot.ui import custom_ids
from bot.ui.custom_ids import Action, Press
from cogs import (
    agenda,
    challenging,
    daily,
    defaults,
    ending,
    forgetting,
    hosting,
    learning,
    moderating,
    opening,
    playing,
    records,
    resuming,
    rule_sets,
    tournaments,
)
from cogs.request import Request, data_of
from cogs.services import Services
from cogs.serving import serve

PressHandler = Callable[[Request, Press], Awaitable[None]]

# A refusal of one of these comes with the person's hand as it is now.
_ON_A_HAND: dict[Action, PressHandler] = {
    Action.MOVE: playing.move,
    Action.CALL: playing.move,
    Action.LAST_CARD: playing.shout,
    Action.CATCH: playing.shout,
    Action.HINT: playing.hint,
    Action.NEXT_DEAL: playing.next_deal,
    Action.DEAL: hosting.deal,
}
_FOR_ANYONE: dict[Action, PressHandler] = {
    Action.JOIN: hosting.join,
    Action.RULES: learning.rules,
    Action.DETAILS: playing.details,
    Action.OPTIONS: hosting.show_options,
    Action.REMATCH: opening.rematch,
    Action.END: ending.end,
    Action.CALL_OFF: ending.call_off,
    Action.PUT_OUT: ending.put_out,
    Action.ACCEPT: challenging.accept,
    Action.DECLINE: challenging.decline,
}
_AT_A_TABLE: dict[Action, PressHandler] = {
    **_ON_A_HAND,
    **_FOR_ANYONE,
    Action.HAND: playing.my_hand,
    Action.MORE: playing.more,
    Action.REACT: playing.react,
    Action.REVIEW: playing.review,
    Action.SHARE: daily.share,
    Action.PAUSE: resuming.pause,
    Action.RESUME: resuming.resume,
    Action.LEAVE: hosting.leave,
    Action.ADMIT: hosting.answer_newcomer,
    Action.CHOOSE: hosting.choose_option,
    Action.REMOVE: hosting.remove_player,
    Action.CLOSE: hosting.close_table,
    Action.GUESTS: hosting.invite,
    Action.INVITE: hosting.invite,
    Action.RESIGN: ending.resign,
    Action.VOTE: ending.vote,
    Action.PLAY_ON: opening.play_on,
}
_ELSEWHERE: dict[Action, PressHandler] = {
    Action.THREAD: opening.start_in_thread,
    Action.SOLO: opening.start_solo,
    Action.PAGE: records.leaderboard,
    Action.SHARE_STATS: records.share_stats,
    Action.SHARE_RANKING: records.share_leaderboard,
    Action.SEASON: records.leaderboard,
    Action.SHARE_SEASON: records.share_leaderboard,
    Action.CHALLENGES: challenging.switch,
    Action.GAMES: agenda.show,
    Action.ENTER: tournaments.enter,
    Action.WITHDRAW: tournaments.withdraw,
    Action.BEGIN: tournaments.begin,
    Action.MY_PLACE: tournaments.my_place,
    Action.MY_TABLE: tournaments.my_table,
    Action.TOURNAMENT_RULES: tournaments.rules,
    Action.ORGANISE: tournaments.organise,
    Action.EXPEL: tournaments.expel,
    Action.CANCEL_TOURNAMENT: tournaments.call_off,
    Action.MODERATE: moderating.show,
    Action.BAR: moderating.bar,
    Action.VOID: moderating.void,
    Action.ERASE: moderating.erase,
    Action.CONFINE: moderating.confine,
    Action.TIPS: learning.tips,
    Action.PRACTICE: learning.practice,
    Action.SETTINGS: defaults.show,
    Action.UNPARK: resuming.resume_chosen,
    Action.DEFAULT: defaults.choose,
    Action.SETS: rule_sets.show,
    Action.DRAFT: rule_sets.draft,
    Action.NAME_SET: rule_sets.ask_name,
    Action.SAVE_SET: rule_sets.save,
    Action.DELETE_SET: rule_sets.delete,
    Action.FORGET: forgetting.forget,
    Action.KEEP: forgetting.keep,
    Action.NO: ending.think_again,
}


class Clicks(commands.Cog):
    def __init__(self, services: Services) -> None:
        self._services = services

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await serve(self._services, interaction, _route)


async def _route(request: Request) -> None:
    data = data_of(request.interaction)
    press = custom_ids.parse(data["custom_id"], data.get("values", []))
    if press.action in _ELSEWHERE:
        return await _ELSEWHERE[press.action](request, press)
    table = await request.aim_at(press.table_id)
    if press.action not in _FOR_ANYONE and table.seat_ever_of(request.person) is None:
        # Refused before any cards are loaded.
        require_seat(table, request.person)
    request.from_hand = press.action in _ON_A_HAND
    return await _AT_A_TABLE[press.action](request, press)
