"""The private hand: is it my turn, what must I follow, what can I play, and what just happened."""

from bot.model.phases import Ending, Timed
from bot.model.player import Asking, TimeSpent
from bot.model.position_id import position_id
from bot.model.table import Table
from bot.ui import buttons
from bot.ui.advice import hint_text
from bot.ui.card_buttons import MOST_CARD_BUTTONS, NEW, USUAL_ROWS, card_rows
from bot.ui.components import Accent, Screen, dotted, lines, panel, small
from bot.ui.effects import legend
from bot.ui.formatter import Formatter
from bot.ui.hand_controls import controls, last_card_row, seat_to_catch
from bot.ui.own_recap import named, own_recap
from bot.ui.position import CALLED, clock, pending, time_bank, top_card, whose_turn
from bot.ui.practice import lesson
from bot.ui.reactions import on_show
from bot.ui.recap import after_last_turn, last_moves, recap
from bot.ui.result import private_result
from bot.ui.spelling import card_text
from bot.ui.stopped import stopped_screen
from bot.ui.wrapping import lines_taken
from engine.ai.coach import Advice, advise
from engine.cards import Card
from engine.events import Played
from engine.moves import DRAW, PASS
from engine.view import PublicView, SeatView, playable_cards

# In small lines, for a hand of half a phone's screen: at four seats and three rows of cards, and what adds to that.
ROOM, FOR_A_SEAT, FOR_A_ROW, FOR_TEACHING = 4, 1.5, 2, 3
# Within a message's 4,000 characters.
MOST_SLOW_MOVES, ROOM_FOR_SLOW_MOVES = 60, 1800


def hand_screen(table: Table, view: SeatView, fmt: Formatter, note: str | None = None) -> Screen:
    public, player = view.public, table.player(view.seat)
    if not table.live and table.ending is not Ending.PLAYED_OUT:
        return stopped_screen(table, public, fmt, note)
    away = _away(table, view.seat, fmt) if table.live and not player.plays else None
    if public.outcome is not None:
        return private_result(table, public, view.seat, fmt, small(lesson(table, view, fmt)), away, note)
    advice = advise(view) if view.legal and player.hinted_at == position_id(view) else None
    return hand_in_play(table, view, advice, fmt, lines(away, note))


def hand_in_play(table: Table, view: SeatView, advice: Advice | None, fmt: Formatter, note: str) -> Screen:
    say, public, short = fmt.say, view.public, fmt.with_short_names()
    hinted = None if advice is None else advice.move
    cards = card_rows(table, view, hinted, fmt)
    rows = [*cards.rows, *last_card_row(table, view, fmt)]
    room = ROOM + FOR_A_SEAT * max(0, len(table.seats) - 4) + FOR_A_ROW * max(0, USUAL_ROWS - len(rows))
    own = _own_lines(table, view, cards.unexplained, room, short, hinted=advice is not None)
    room -= lines_taken(own)
    if teaching := _teaching(table, view, advice, room + FOR_TEACHING, short):
        room += FOR_TEACHING - lines_taken(teaching)
    turn = say("Your turn") if view.legal else say("{name}'s turn", name=short.name(table, public.turn))
    text = lines(
        whose_turn(turn, public, fmt),
        top_card(public, fmt, run_open=bool(view.run)),
        card_text(*view.roles.in_order(view.hand)) if len(view.hand) > MOST_CARD_BUTTONS else None,
        own,
        _since_last_turn(table, view, short) if table.slow else _others(table, view, room, short),
        pending(table, short),
        teaching,
        note,
    )
    shown = panel(Accent.FELT if view.legal else Accent.WAITING, text)
    return shown, *buttons.consent(table, fmt), *rows, controls(table, view, hinted, fmt)


def _own_lines(
    table: Table, view: SeatView, unexplained: list[Card], room: float, fmt: Formatter, *, hinted: bool
) -> str:
    """All that is about the reader. Only their own last draw and their number give way for lack of room."""
    first = _prompt(view, fmt), _chance_to_catch(table, view, fmt)
    bank, ends = time_bank(table, view.seat, fmt, short=bool(view.legal)), clock(table, fmt)
    last = dotted(ends, bank) if view.legal else bank or ends

    def told(*, with_own_draw: bool) -> str:
        happened = own_recap(table, view, fmt, with_own_draw=with_own_draw)
        return lines(*map(small, (*first, *happened, last)))

    # Whoever has drawn or asked for a hint has read of last turn's draw.
    own = told(with_own_draw=not view.drawn and not hinted)
    explained = _legend(view, unexplained, room - lines_taken(own), fmt) if unexplained else None
    if (explained or first[1]) and lines_taken(own, explained) > room:
        own = told(with_own_draw=False)
    if view.public.numbers and lines_taken(own, explained) < room:
        number = fmt.say("Your number: {number}", number=view.public.numbers[view.seat])
        own = lines(small(dotted(number, *legend(view.roles, view.roles.wild, fmt.say))), own)
    return lines(explained, own)


def choices_on_offer(table: Table, view: SeatView) -> object:
    """All that a person on turn must be shown at once. An edit for anything else would only close their menu."""
    return (
        position_id(view),
        (view.shouts, len(view.hand)),
        table.player(view.seat).hinted_at,
        (table.live, table.pause, table.player(view.seat).plays),
        [
            seat
            for seat, player in table.players
            if isinstance(player.presence, Asking) or player.person is None
        ],
    )


def alerts(table: Table) -> set[object]:
    """Each is worth one edit a turn, since another player could switch it on and off."""
    return {vote.motion for vote in table.votes} | ({Timed} if table.timed else set())


def _away(table: Table, seat: int, fmt: Formatter) -> str:
    if isinstance(table.player(seat).presence, TimeSpent):
        return fmt.say("Your time bank is spent, so the AI plays the rest of your round.")
    told = fmt.say("The AI is playing your seat. Press My hand to take it back.")
    if seat not in table.entrants and not table.slow:
        return told
    if table.slow:
        return lines(
            told, f"**{fmt.say('Missing three turns in a row puts you out, below those who stay.')}**"
        )
    return lines(
        told, f"**{fmt.say('Five minutes away from a rated match puts you out, below those who stay.')}**"
    )


def _prompt(view: SeatView, fmt: Formatter) -> str | None:
    """Only what the lit buttons do not say by themselves."""
    say, public = fmt.say, view.public
    if view.run:
        return say("Add another, or press Done")
    if view.drawn:
        cards = named(view.hand[-view.drawn :], view.drawn, fmt)
        if PASS in view.legal:
            return f"{NEW} {say('You drew {cards}: play or pass', cards=cards)}"
        return f"{NEW} {say('You drew {cards}', cards=cards)}"
    if public.owed and view.legal:
        cards = fmt.cards_count(public.owed)
        if view.legal == (DRAW,):
            return "💥 " + say("No answer, so draw {cards}", cards=cards)
        return "💥 " + say("Answer, or draw {cards}", cards=cards)
    if view.legal == (DRAW,):
        return say("Nothing fits, so draw")
    last = public.history[-1] if public.history else None
    again = isinstance(last, Played) and last.seat == view.seat and last.card in view.roles.playing_again
    return say("Play again") if view.legal and again else None


def _chance_to_catch(table: Table, view: SeatView, fmt: Formatter) -> str | None:
    if (seat := seat_to_catch(view)) is None:
        return None
    return f"🔔 **{fmt.say('{name} forgot Last card', name=fmt.name(table, seat))}**"


def _legend(view: SeatView, unexplained: list[Card], room: float, fmt: Formatter) -> str | None:
    """What the buttons have no room to say. It never leaves out a card that can be played."""
    whole = small(dotted(*legend(view.roles, unexplained, fmt.say)))
    if not view.legal or lines_taken(whole) <= max(1, room):
        return whole
    playable = playable_cards(view)
    return small(dotted(*legend(view.roles, [card for card in unexplained if card in playable], fmt.say)))


def _teaching(table: Table, view: SeatView, advice: Advice | None, room: float, fmt: Formatter) -> str | None:
    return small(lesson(table, view, fmt)) if advice is None else hint_text(advice, table, view, room, fmt)


def _others(table: Table, view: SeatView, room: float, fmt: Formatter) -> str | None:
    """In the order of play: as there is room, a line each with their last move, their counts, or the lowest."""
    public = view.public
    order = public.seats_after(view.seat)
    moves = last_moves(public.history[after_last_turn(public.history, view.seat) :], table, fmt)
    faces, rows = on_show(table, public), []
    for seat in order:
        size = public.hand_sizes[seat]
        held = f"🔥 **{fmt.cards_count(size)}**" if size == 1 else fmt.cards_count(size)
        held += CALLED * (seat in public.last_calls)
        number = fmt.score(public, seat) if public.numbers else None
        rows.append(small(dotted(moves.get(seat) or fmt.name(table, seat), held, number, faces.get(seat))))
    if lines_taken(*rows) <= room:
        return lines(*rows)
    nearest = min(order, key=public.hand_sizes.__getitem__)
    for seats in (order, [nearest]):
        if lines_taken(counts := _counts(table, public, seats, fmt)) <= room:
            return counts
    return None


def _since_last_turn(table: Table, view: SeatView, fmt: Formatter) -> str:
    """Days may have passed, so a slow game's hand gives every move, however tall that makes it."""
    say, public, seen = fmt.say, view.public, table.player(view.seat).caught_up_to
    moves = recap(public.history[seen:], MOST_SLOW_MOVES + 1, table, fmt)
    while len(moves) > MOST_SLOW_MOVES or sum(map(len, moves)) > ROOM_FOR_SLOW_MOVES:
        moves = ["…", *moves[2:]]
    scores = (f"{fmt.name(table, seat)} {fmt.score(public, seat)}" for seat in range(len(table.seats)))
    new_deal = not seen and public.deal_number > 1
    return lines(
        small(f"**{say('A new deal. The score: {scores}', scores=', '.join(scores))}**")
        if new_deal
        else None,
        *map(small, moves),
        _counts(table, public, list(public.seats_after(view.seat)), fmt),
    )


def _counts(table: Table, public: PublicView, seats: list[int], fmt: Formatter) -> str | None:
    sizes = [(fmt.name(table, seat), public.hand_sizes[seat]) for seat in seats]
    held = ", ".join([f"{name}\N{NO-BREAK SPACE}{'🔥' * (size == 1)}{size}" for name, size in sizes])
    return small(fmt.say("Cards: {counts}", counts=held))
