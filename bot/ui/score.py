"""The score of a match, deal by deal."""

from bot.model.settlement import Settlement, settle
from bot.model.table import Table
from bot.pictures.score import draw_score
from bot.ui.components import Accent, Divider, Picture, Screen, lines, panel, small
from bot.ui.formatter import Formatter
from bot.ui.limits import MOST_CHARACTERS
from bot.ui.position import heading
from bot.ui.rules import scoring
from bot.ui.standings import how_it_ended, standings, trophy
from engine.view import PublicView


def score_chart(public: PublicView, settlement: Settlement, fmt: Formatter) -> Picture | None:
    """It holds digits only. The text beside it gives the names, so they show in any script."""
    if public.terms.single_deal or public.terms.rules.countdown or not public.gains:
        return None
    places = tuple(each.place for each in sorted(settlement.standings, key=lambda each: each.seat))
    return Picture(
        draw_score, (public.gains, public.terms.target, places), fmt.say("Each seat's score, deal by deal")
    )


def score_screen(table: Table, public: PublicView, fmt: Formatter) -> Screen:
    say, settlement = fmt.say, settle(table, public)
    chart = score_chart(public, settlement, fmt)
    title = trophy(table, public, settlement, fmt) or (say("Final score") if table.ending else say("Score"))
    top = lines(heading(table, public, fmt), f"## {title}", how_it_ended(table, public, settlement, fmt))
    seats = standings(table, public, settlement, fmt, charted=chart is not None)
    if public.terms.rules.countdown:
        return (panel(Accent.RESULT, top, seats, small(scoring(public.terms.rules, say))),)
    deals = _deals(table, public, MOST_CHARACTERS - len(top) - len(seats), fmt) or say(
        "No deal has been scored yet."
    )
    return (panel(Accent.RESULT, top, seats, chart or Divider(), deals),)


def _deals(table: Table, public: PublicView, room: int, fmt: Formatter) -> str:
    say = fmt.say
    newest_first: list[str] = []
    for number in range(len(public.gains), 0, -1):
        gains = enumerate(public.gains[number - 1])
        scored = ", ".join(f"{fmt.name_in_deal(table, seat, number)} +{gain}" for seat, gain in gains if gain)
        line = say("Deal {number}: {scored}", number=number, scored=scored or say("nobody scored"))
        if (room := room - len(line) - 1) < 0:
            earlier = say.plural("{count} earlier deal", "{count} earlier deals", number)
            return lines(small(earlier), *reversed(newest_first))
        newest_first.append(line)
    return lines(*reversed(newest_first))
