"""The buttons that stand on more than one screen."""

from discord import ButtonStyle

from bot.model.kinds import Casual, Daily, InTournament
from bot.model.newcomers import why_no_newcomer
from bot.model.phases import InPlay, Lobby
from bot.model.player import Asking
from bot.model.table import Table
from bot.ui.components import Block, Button, Row, in_rows, row
from bot.ui.custom_ids import NO_TABLE, Action, custom_id
from bot.ui.formatter import Formatter
from engine.view import PublicView


def my_hand(table: Table, fmt: Formatter, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(fmt.say("My hand"), custom_id(Action.HAND, table.id), style)


def rules(table: Table, fmt: Formatter) -> Button:
    return Button(fmt.say("Rules"), custom_id(Action.RULES, table.id))


def tips(fmt: Formatter, code: str | None = None) -> Button:
    """`code` is that of the rules that they must suit, unless those are Classic's or Bicycle's."""
    return Button(fmt.say("Tips"), custom_id(Action.TIPS, NO_TABLE, *filter(None, [code])))


def practice(table_id: int, fmt: Formatter, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(fmt.say("Practice deal"), custom_id(Action.PRACTICE, table_id), style)


def leave(table: Table, fmt: Formatter) -> Button:
    return Button(fmt.say("Leave"), custom_id(Action.LEAVE, table.id))


def join(table: Table, public: PublicView | None, fmt: Formatter) -> Button | None:
    if (public is not None or table.challenged is not None) and why_no_newcomer(table, public) is not None:
        return None
    style = ButtonStyle.primary if public is None else ButtonStyle.success
    return Button(fmt.say("Join"), custom_id(Action.JOIN, table.id), style)


def deal(table: Table, lobby: Lobby, fmt: Formatter) -> Button:
    return Button(fmt.say("Deal"), custom_id(Action.DEAL, table.id, lobby.version), ButtonStyle.success)


def answers(table: Table, lobby: Lobby, fmt: Formatter) -> Row:
    """To a challenge."""
    return row(
        Button(fmt.say("Accept"), custom_id(Action.ACCEPT, table.id, lobby.version), ButtonStyle.success),
        Button(fmt.say("Decline"), custom_id(Action.DECLINE, table.id)),
    )


def switch_challenges(fmt: Formatter, *, on: bool) -> Button:
    label = fmt.say("Turn challenges on") if on else fmt.say("Turn challenges off")
    return Button(label, custom_id(Action.CHALLENGES, NO_TABLE, int(on)))


def page_turns(action: Action, page: int, pages: int, fmt: Formatter) -> list[Button]:
    turns = ((page - 1, fmt.say("Previous")), (page + 1, fmt.say("Next page"))) if pages > 1 else ()
    return [
        Button(label, custom_id(action, NO_TABLE, to), disabled=not 1 <= to <= pages) for to, label in turns
    ]


def my_place(tournament_id: int, fmt: Formatter) -> Button:
    return Button(fmt.say("My place"), custom_id(Action.MY_PLACE, NO_TABLE, tournament_id))


def consent(table: Table, fmt: Formatter) -> tuple[Block, ...]:
    """The question to a person playing alone, if someone has asked to join."""
    for seat, player in table.players:
        if isinstance(player.presence, Asking) and player.person is not None and table.host is not None:
            question = fmt.say(
                "{name} would like to join at the next deal, if {host} agrees. With company, turns are timed.",
                name=f"**{fmt.person(table, seat)}**",
                host=fmt.person(table, table.host),
            )
            return question, row(
                Button(
                    fmt.say("Accept"),
                    custom_id(Action.ADMIT, table.id, player.person.id, 1),
                    ButtonStyle.success,
                ),
                Button(fmt.say("Decline"), custom_id(Action.ADMIT, table.id, player.person.id, 0)),
            )
    return ()


def rematch(table: Table, fmt: Formatter) -> Button:
    """Or, in a tournament, where that leaves the player."""
    if isinstance(table.kind, InTournament):
        return my_place(table.kind.tournament, fmt)
    return Button(fmt.say("Rematch"), custom_id(Action.REMATCH, table.id), ButtonStyle.success)


def options(table: Table, fmt: Formatter) -> Button:
    return Button(fmt.say("Options"), custom_id(Action.OPTIONS, table.id))


def resume(table: Table, fmt: Formatter) -> Button:
    return Button(fmt.say("Resume"), custom_id(Action.RESUME, table.id), ButtonStyle.success)


def pause_or_resume(table: Table, fmt: Formatter) -> Button | None:
    if table.pause is not None:
        return resume(table, fmt)
    may_pause = table.present > 1 and not table.in_tournament
    return Button(fmt.say("Pause"), custom_id(Action.PAUSE, table.id)) if may_pause else None


def review(table: Table, deal_number: int, fmt: Formatter) -> Button:
    return Button(fmt.say("Review"), custom_id(Action.REVIEW, table.id, deal_number))


def details(table: Table, public: PublicView, fmt: Formatter) -> Button:
    return Button(fmt.say("Details"), custom_id(Action.DETAILS, table.id, public.deal_number))


def seat_rows(table: Table, fmt: Formatter, join: Button | None = None, *, host: bool = True) -> list[Row]:
    """What a live table offers besides its cards, in the same order on every screen that has them."""
    in_play = isinstance(table.phase, InPlay)
    offered = (
        my_hand(table, fmt, ButtonStyle.primary if in_play else ButtonStyle.secondary),
        join,
        rules(table, fmt) if in_play else None,
        options(table, fmt) if host and isinstance(table.kind, Casual) else None,
        pause_or_resume(table, fmt),
        None if table.private else leave(table, fmt),
    )
    # No button stands alone on a row.
    return in_rows(offered, 2 if len(row(*offered).buttons) == 4 else 3)


def onward(table: Table, public: PublicView, fmt: Formatter, *, disabled: bool = False) -> Button:
    """What follows a finished deal."""
    if isinstance(table.kind, Daily):
        return Button(fmt.say("Share"), custom_id(Action.SHARE, table.id), ButtonStyle.success)
    if public.winners is not None:
        return rematch(table, fmt)
    next_deal = custom_id(Action.NEXT_DEAL, table.id, public.deal_number)
    return Button(fmt.say("Next deal"), next_deal, ButtonStyle.success, disabled)
