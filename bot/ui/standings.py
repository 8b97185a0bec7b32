"""A settlement in words. The result, a stopped table and `/score` all show these same lines."""

from bot.i18n import mark
from bot.model.kinds import Daily, InTournament, PlayedOn
from bot.model.phases import Ending, Over
from bot.model.player import Exit
from bot.model.settlement import Settlement, Standing
from bot.model.table import Table
from bot.model.tournament.points import finishes, points_for
from bot.pictures.score import SEAT_MARKS
from bot.ui.components import dotted, lines, small
from bot.ui.formatter import Formatter
from bot.ui.names import safe
from engine.scoring import keeps_own_points
from engine.view import PublicView

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_EXITS = {
    Exit.RESIGNED: mark("resigned"),
    Exit.ABSENT: mark("away too long"),
    Exit.LEFT: mark("away too long"),
    Exit.PUT_OUT: mark("put out"),
}


def place_mark(place: int) -> str:
    # A leading "12." would start a list, which Discord numbers by itself.
    return _MEDALS.get(place, f"`{place}`")


def trophy(table: Table, public: PublicView, settlement: Settlement, fmt: Formatter) -> str | None:
    if not settlement.winners or public.terms.single_deal:
        return None
    name = fmt.name(table, settlement.winners[0])
    if isinstance(table.kind, PlayedOn):
        return fmt.say("{name} finishes ahead", name=name)
    return "🏆 " + fmt.say("{name} wins the match", name=name)


def standings(
    table: Table, public: PublicView, settlement: Settlement, fmt: Formatter, *, charted: bool = False
) -> str:
    return lines(
        *(_standing_lines(table, public, each, fmt, charted=charted) for each in settlement.standings),
        _tournament_points(table, settlement, fmt),
    )


def _tournament_points(table: Table, settlement: Settlement, fmt: Formatter) -> str | None:
    if (
        not isinstance(table.kind, InTournament)
        or not table.kind.round
        or table.ending in (None, Ending.CALLED_OFF)
    ):
        return None
    points = points_for(finishes(settlement))
    earned = ", ".join(
        f"{fmt.person(table, each.seat)} +{points[each.seat]}" for each in settlement.standings
    )
    earned = fmt.say("For the standings: {points}", points=earned)
    return lines(small(earned), small(fmt.say("The next round follows when every table has finished.")))


def _standing_lines(
    table: Table, public: PublicView, standing: Standing, fmt: Formatter, *, charted: bool
) -> str:
    say, seat = fmt.say, standing.seat
    name = f"**{fmt.name(table, seat)}**"
    if standing.place is not None and not public.terms.single_deal and (public.gains or table.ending):
        # No medal for going out, even at a table of two.
        medal = table.ending not in (None, Ending.CALLED_OFF) and not standing.out
        medal = medal and not isinstance(table.kind, PlayedOn)
        name = f"{place_mark(standing.place) if medal else f'`{standing.place}`'} {name}"
    score = _score(public, standing, fmt)
    why = say(_EXITS[standing.out.reason]) if standing.out else None
    return lines(
        dotted(name, score, SEAT_MARKS[seat] if charted else None),
        small(dotted(_rating(table, seat, fmt), why, _late(table, seat, fmt))),
    )


def _score(public: PublicView, standing: Standing, fmt: Formatter) -> str | None:
    rules, outcome, seat = public.terms.rules, public.outcome, standing.seat
    if rules.countdown:
        held = public.hand_sizes[seat]
        return dotted(fmt.score(public, seat), fmt.cards_count(held) if outcome else None) if held else None
    if not public.gains:
        return None
    kept = f" (+{outcome.gains[seat]})" if outcome and keeps_own_points(rules) and outcome.gains[seat] else ""
    return fmt.say("score {score}", score=standing.score) + kept


def _rating(table: Table, seat: int, fmt: Formatter) -> str | None:
    for change in table.phase.ratings if isinstance(table.phase, Over) else ():
        if change.seat == seat:
            moved = f"{change.after - change.before:+}"
            return fmt.say("rating {rating} ({change})", rating=change.after, change=moved)
    return None


def _late(table: Table, seat: int, fmt: Formatter) -> str | None:
    player = table.seats[seat]
    if player is None or player.first_deal <= 1 or player.exit is Exit.REMOVED:
        return None
    return fmt.say("took over from the AI at deal {number}", number=player.first_deal)


def how_it_ended(table: Table, public: PublicView, settlement: Settlement, fmt: Formatter) -> str | None:
    """Why the match stopped, and why the places are not simply the scores."""
    say, over = fmt.say, table.phase
    if isinstance(table.kind, PlayedOn):
        return say("The rated match was settled before this, and its result stands.")
    if not isinstance(over, Over):
        return None
    outs = [standing.out for standing in settlement.standings if standing.out and standing.place]
    placed = [standing for standing in settlement.standings if standing.place]
    told = [_why_it_stopped(table, over, fmt)]
    if not settlement.decided and placed and not table.contested:
        told.append(say("They were behind, so it counts as their loss. Finished deals count for everyone."))
    elif not settlement.decided and not outs:
        told.append(_no_result(table, public, fmt))
    elif (
        not settlement.decided
        and table.entrants
        and not over.voided
        and all(change.after <= change.before for change in over.ratings)
    ):
        told.append(None if public.gains else say("No deal was finished."))
        told.append(say("Whoever is out loses rating. Nobody gains any."))
    elif outs:
        told.append(say("Whoever is out is placed below those who stayed, the first out last."))
        early = any(not out.deals_finished for out in outs)
        if table.entrants and settlement.decided and early and not over.voided:
            told.append(say("Nobody gains from someone who was out before a deal was finished."))
    elif over.ending is not Ending.PLAYED_OUT:
        told.append(say("The finished deals stand."))
    if settlement.decided and len(placed) < len(table.seats):
        told.append(say("The AI has no place in a match that is cut short."))
    if settlement.decided and not settlement.winners and not public.terms.single_deal:
        told.append(say("First place is shared, so there is no winner."))
    if over.voided:
        told.append(say("A moderator has voided this match's rating changes."))
    return " ".join(filter(None, told)) or None


def _no_result(table: Table, public: PublicView, fmt: Formatter) -> str | None:
    if isinstance(table.kind, Daily):
        return None
    if public.gains:
        return fmt.say("The match has no result, but its finished deals count in stats.")
    return fmt.say("Nothing is counted.")


def _why_it_stopped(table: Table, over: Over, fmt: Formatter) -> str | None:
    say = fmt.say
    match over.ending:
        case Ending.LAST_ONE_IN if table.last_one_in is not None:
            return say("{name} is the last one in.", name=fmt.person(table, table.last_one_in))
        case Ending.CALLED_OFF if over.by is None and table.entrants:
            return say("Everyone voted to call the match off.")
        case Ending.CALLED_OFF if over.by is not None and over.by.name:
            seat = table.seat_ever_of(over.by)
            if seat is None:
                return say("The moderator {name} has ended this table.", name=safe(over.by.name))
            return say("{name} has ended this table.", name=fmt.person(table, seat))
        case Ending.ABANDONED if isinstance(table.kind, Daily):
            return say("That daily deal's day is over. `/crazy8 daily` starts today's.")
        case Ending.ABANDONED if table.slow and not table.entrants:
            return say("This slow game was not played for 30 days, or everyone has gone.")
        case Ending.ABANDONED if table.entrants:
            return say("The match was not taken up again in time.")
        case Ending.PLAYED_OUT:
            return None
    return say("This table has ended.")
