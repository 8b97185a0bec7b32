"""The parts of a deal in progress that the table and the hand both show."""

from bot.i18n import mark
from bot.model.daily import date_of
from bot.model.deadlines import out_at
from bot.model.kinds import Daily, InTournament, Motion, PlayedOn
from bot.model.phases import InPlay, Timed
from bot.model.player import Exit, Joining, TimeSpent
from bot.model.table import Table
from bot.pictures.deck import BACK
from bot.ui.components import countdown, dotted, lines, small
from bot.ui.formatter import Formatter
from bot.ui.reactions import on_show
from bot.ui.spelling import rank_of, spelt
from bot.ui.terms import ai_label, headline, house_rules, round_name
from engine.cards import JOKER
from engine.rules import PRACTICE_DEAL
from engine.view import PublicView

# Eight long names, twice more, would not fit a message.
MOST_VOTERS_NAMED = 2
# After the count of a seat that has called its last card.
CALLED = " 📣"
_MOTIONS = {
    Motion.CALL_OFF: mark("For calling the match off: {names}. Vote with `/crazy8 end`."),
    Motion.CONTINUE_LATER: mark("For continuing later: {names}. Vote with `/crazy8 end`."),
}


def heading(table: Table, public: PublicView, fmt: Formatter) -> str:
    say = fmt.say
    deal, terms = None, headline(table.options, public.terms, say)
    if isinstance(table.kind, Daily):
        return f"-# {say('Daily deal {date}', date=date_of(table.kind.day))}"
    if public.deal_number == PRACTICE_DEAL:
        deal = say("practice deal")
    elif public.terms.target is not None:
        deal = say("deal {number}", number=public.deal_number)
    elif public.terms.deals > 1:
        terms = headline(
            table.options,
            public.terms,
            say,
            length=say("deal {number} of {deals}", number=public.deal_number, deals=public.terms.deals),
        )
    kinds = (
        say("rated") if table.entrants else None,
        say("played on, unrated") if isinstance(table.kind, PlayedOn) else None,
        say("slow game") if table.slow else None,
    )
    return lines(
        small(round_name(table.kind.round, say) if isinstance(table.kind, InTournament) else None),
        small(dotted(terms, deal, *kinds)),
        small(house_rules(table.options, public.terms.seats, say, short=True)),
    )


def whose_turn(words: str, public: PublicView, fmt: Formatter) -> str:
    """A heading beside the picture of what must be followed: the top card, or the called suit."""
    return "## " + fmt.pictured(public.top.code if public.called is None else public.called.letter, words)


def top_card(public: PublicView, fmt: Formatter, *, run_open: bool = False) -> str:
    """With what must be followed, in words."""
    say, top = fmt.say, public.top
    if run_open:
        follow = f"**{say('only {rank}', rank=rank_of(top))}**"
    elif public.owed:
        follow = f"**{say('{count} to draw', count=public.owed)}**"
    elif top is JOKER:
        follow = say("anything fits")
    elif public.called is not None:
        follow = f"**{say('{suit} called', suit=fmt.suit(public.called))}**"
    else:
        follow = say("{suit} or {rank}", suit=fmt.suit_name(top.suit), rank=rank_of(top))
    return dotted(say("Top card {card}", card=spelt(top)), follow)


def _who(table: Table, seat: int, fmt: Formatter) -> str:
    """A seat's name, and who is playing it if that needs saying."""
    say, player, name = fmt.say, table.seats[seat], f"**{fmt.name(table, seat)}**"
    if seat == table.host and not table.private and table.player(seat).plays:
        return f"{name} ({say('host')})"
    if player is None or player.plays or not player.dealt_in or player.exit is Exit.REMOVED:
        return name
    if isinstance(player.presence, TimeSpent):
        return f"{name} ({say('no time left, the AI plays')})"
    return f"{name} ({say('away, the AI plays') if player.holds_seat else say('out, the AI plays')})"


def seats(table: Table, public: PublicView, fmt: Formatter) -> str:
    say, faces, rows = fmt.say, on_show(table, public), []
    for seat, size in enumerate(public.hand_sizes):
        marker = "👉" if seat == public.turn else "🔥" if size == 1 else "▫️"
        who = " ".join(filter(None, (marker, _who(table, seat, fmt), faces.get(seat))))
        rows.append(
            dotted(who, fmt.cards_count(size) + CALLED * (seat in public.last_calls), fmt.score(public, seat))
        )
    if public.terms.rules.roles.reversing and len(rows) > 2:
        rows.append(
            f"-# {say('Play goes down the list ↓') if public.direction > 0 else say('Play goes up the list ↑')}"
        )
    return lines(*rows)


def particulars(table: Table, public: PublicView, fmt: Formatter) -> str:
    stock = fmt.pictured(BACK, fmt.say("stock: {count}", count=public.stock_size))
    return lines(
        heading(table, public, fmt),
        small(dotted(stock, ai_label(table.options, fmt.say) if None in table.seats else None)),
    )


def clock(table: Table, fmt: Formatter) -> str | None:
    if (pause := table.pause) is not None:
        name = fmt.person(table, pause.by)
        return fmt.say("Paused by {name}: the clocks restart {when}", name=name, when=countdown(pause.until))
    if isinstance(table.phase, InPlay) and isinstance(table.phase.clock, Timed):
        return fmt.say("Turn ends {when}", when=countdown(table.phase.clock.ends_at))
    return None


def time_bank(table: Table, seat: int, fmt: Formatter, *, short: bool) -> str | None:
    left = table.bank_left(seat)
    if not left or not table.player(seat).plays:
        return None
    minutes, seconds = divmod(round(left), 60)
    time = f"{minutes}:{seconds:02}"
    return "⏳ " + (time if short else fmt.say("Time bank {time}", time=time))


def pending(table: Table, fmt: Formatter) -> str | None:
    """What is about to happen to the people at the table: the next to be out, newcomers and votes."""
    say, told = fmt.say, []
    if leaving := [(at, seat) for seat in table.entrants_away if (at := out_at(table, seat)) is not None]:
        at, seat = min(leaving)
        told.append(
            say(
                "{name} is out {when} unless they come back", name=fmt.person(table, seat), when=countdown(at)
            )
        )
    if joining := [seat for seat, player in table.players if isinstance(player.presence, Joining)]:
        told.append(say("Joining at the next deal: {names}", names=fmt.people(table, joining)))
    if table.votes:
        for motion, words in _MOTIONS.items():
            if voters := [vote.seat for vote in table.votes if vote.motion is motion]:
                names = fmt.people(table, voters) if len(voters) <= MOST_VOTERS_NAMED else len(voters)
                told.append(f"🗳️ {say(words, names=names)}")
    return lines(*map(small, told)) or None
