"""One deal: its state, what is legal in it and what each move does."""

from msgspec import Struct
from msgspec.structs import replace

from engine import scoring
from engine.cards import ACE, EIGHT, PACK, QUEEN, SUITS, TWO, Card, Cards, Shuffler, Suit
from engine.events import Drew, Events, Passed, Penalised, Played, Restocked, Reversed, Skipped, Turned
from engine.moves import DRAW, PASS, Illegal, IllegalMoveError, Move, play
from engine.rules import MOVE_LIMIT, Rules, packs_for
from engine.scoring import Outcome

CARDS_PER_TWO = 2


class Deal(Struct, frozen=True):
    """The whole truth about a deal. Piles keep their top card last, hands their newest."""

    rules: Rules
    hands: tuple[Cards, ...]
    stock: Cards
    discard: Cards
    turn: int
    history: Events
    called: Suit | None = None
    direction: int = 1
    # Cards that the seat on turn owes for stacked twos.
    owed: int = 0
    # Cards drawn so far this turn, and the deal before the first of them, which is what others still see.
    drawn: int = 0
    before_drawing: "Deal | None" = None
    idle_passes: int = 0
    turn_count: int = 0
    move_count: int = 0
    outcome: Outcome | None = None


def new_deal(rules: Rules, seats: int, dealer: int, shuffle: Shuffler) -> Deal:
    pack = shuffle(PACK * packs_for(seats))
    first = (dealer + 1) % seats
    dealt = seats * rules.hand_size(seats)
    hands = tuple(pack[(seat - first) % seats : dealt : seats] for seat in range(seats))
    turned = next(place for place in range(dealt, len(pack)) if pack[place].rank != EIGHT)
    eights, starter, stock = pack[dealt:turned], pack[turned], pack[:turned:-1]
    if eights:
        # The top card stays, so that nobody knows an eight is the next draw.
        stock = (*shuffle(stock[:-1] + eights), stock[-1])
    return Deal(rules, hands, stock, (starter,), first, (Turned(starter, eights),))


_FITTING = {
    (rank, suit): frozenset(card for card in PACK if card.suit is suit or card.rank in (rank, EIGHT))
    for rank, suit in ((card.rank, card.suit) for card in PACK)
}
_TWOS = frozenset(card for card in PACK if card.rank == TWO)
_WAYS_TO_PLAY = {
    card: tuple(play(card, suit) for suit in SUITS) if card.rank == EIGHT else (play(card),) for card in PACK
}


def fitting(top: Card, called: Suit | None) -> frozenset[Card]:
    """Every card of the pack that fits on this top card."""
    return _FITTING[top.rank, top.suit if called is None else called]


def legal_moves(deal: Deal) -> tuple[Move, ...]:
    """The moves open to the seat on turn: its cards in the order received, then drawing, then passing."""
    if deal.outcome is not None:
        return ()
    hand = deal.hands[deal.turn]
    playable = _playable(deal)
    fits = [card for card in hand if card in playable]
    if len(hand) == 1:
        moves = [play(card) for card in fits]
    else:
        moves = [move for card in dict.fromkeys(fits) for move in _WAYS_TO_PLAY[card]]
    if _draw_refusal(deal, bool(fits)) is None:
        moves.append(DRAW)
    if _pass_refusal(deal, bool(fits)) is None:
        moves.append(PASS)
    return tuple(moves)


def refusal(deal: Deal, move: Move) -> Illegal | None:
    """Why the seat on turn may not make this move, or None if it may."""
    if deal.outcome is not None:
        return Illegal.DEAL_OVER
    card = move.card
    if card is None:
        return (_draw_refusal if move is DRAW else _pass_refusal)(deal, _holds_a_fit(deal))
    hand = deal.hands[deal.turn]
    if card not in hand:
        return Illegal.NOT_HELD
    if card not in _playable(deal):
        return Illegal.FACING_TWOS if deal.owed else Illegal.DOES_NOT_FIT
    if card.rank == EIGHT and (move.call is None) != (len(hand) == 1):
        return Illegal.CALL_NEEDED if move.call is None else Illegal.LAST_EIGHT_CALLS_NOTHING
    return None


def _playable(deal: Deal) -> frozenset[Card]:
    return _TWOS if deal.owed else fitting(deal.discard[-1], deal.called)


def _holds_a_fit(deal: Deal) -> bool:
    return not _playable(deal).isdisjoint(deal.hands[deal.turn])


def _draw_refusal(deal: Deal, holds_a_fit: bool) -> Illegal | None:
    if deal.owed:
        return None
    if deal.drawn and not deal.rules.must_play and (holds_a_fit or deal.drawn == deal.rules.draw_limit):
        return Illegal.NO_MORE_DRAWS
    return None if deal.stock else Illegal.NOTHING_TO_DRAW


def _pass_refusal(deal: Deal, holds_a_fit: bool) -> Illegal | None:
    if deal.owed:
        return Illegal.FACING_TWOS
    if _draw_refusal(deal, holds_a_fit) is None or (deal.rules.must_play and holds_a_fit):
        return Illegal.MUST_PLAY_OR_DRAW
    return None


def apply(deal: Deal, move: Move, shuffle: Shuffler) -> tuple[Deal, Events]:
    """Return the deal after the move and what became public, or raise IllegalMoveError."""
    if (reason := refusal(deal, move)) is not None:
        raise IllegalMoveError(reason)
    if move.card is not None:
        after = _play(deal, move.card, move.call, shuffle)
    elif move is PASS:
        after = _pass(deal)
    elif deal.owed:
        after = _pay_for_twos(_end_turn(deal, ()), deal.turn, shuffle)
    else:
        after = _draw(deal, shuffle)
    moves = deal.move_count + 1
    outcome = after.outcome
    if outcome is None and (after.idle_passes == len(after.hands) or moves >= MOVE_LIMIT):
        after = _pass(after) if after.drawn else after
        outcome = scoring.blocked(after.hands, after.rules.blocked)
    return replace(after, move_count=moves, outcome=outcome), after.history[len(deal.history) :]


def _play(deal: Deal, card: Card, call: Suit | None, shuffle: Shuffler) -> Deal:
    seat = deal.turn
    hand = deal.hands[seat]
    place = hand.index(card)
    hands = _with_hand(deal, seat, hand[:place] + hand[place + 1 :])
    deal = _end_turn(deal, (Played(seat, card, call),))
    deal = replace(deal, hands=hands, discard=(*deal.discard, card), called=call)
    if len(hand) == 1:
        return replace(deal, outcome=scoring.gone_out(hands))
    if not deal.stock:
        deal = _announce_restock(deal, _restock(deal, shuffle))
    return _use_power(deal, seat, card, shuffle) if deal.rules.power_cards else deal


def _use_power(deal: Deal, player: int, card: Card, shuffle: Shuffler) -> Deal:
    if card.rank == TWO:
        deal = replace(deal, owed=deal.owed + CARDS_PER_TWO)
        if deal.rules.twos_stack:
            return deal
        return _pay_for_twos(replace(deal, turn=_next_seat(deal)), deal.turn, shuffle)
    if card.rank == QUEEN or (card.rank == ACE and len(deal.hands) == 2):
        return replace(deal, turn=_next_seat(deal), history=(*deal.history, Skipped(deal.turn)))
    if card.rank == ACE:
        deal = replace(deal, turn=player, direction=-deal.direction, history=(*deal.history, Reversed()))
        return replace(deal, turn=_next_seat(deal))
    return deal


def _pay_for_twos(deal: Deal, victim: int, shuffle: Shuffler) -> Deal:
    after = deal
    for _ in range(deal.owed):
        if after.stock:
            after = _take_card(after, victim, shuffle)
    taken = len(after.hands[victim]) - len(deal.hands[victim])
    after = replace(after, owed=0, history=(*after.history, Penalised(victim, taken)))
    return _announce_restock(deal, after)


def _draw(deal: Deal, shuffle: Shuffler) -> Deal:
    after = _take_card(deal, deal.turn, shuffle)
    after = replace(after, drawn=deal.drawn + 1, before_drawing=deal.before_drawing or deal)
    if _holds_a_fit(after) or _draw_refusal(after, holds_a_fit=False) is None:
        return after
    return _pass(after)


def _pass(deal: Deal) -> Deal:
    return _end_turn(deal, (Passed(deal.turn),), idle_passes=0 if deal.drawn else deal.idle_passes + 1)


def _end_turn(deal: Deal, events: Events, idle_passes: int = 0) -> Deal:
    """Hand the turn on, and make public the draws that were held back during it."""
    if (before := deal.before_drawing) is not None:
        events = (Drew(deal.turn, deal.drawn), *_restocks(before, deal), *events)
    return replace(
        deal,
        turn=_next_seat(deal),
        history=deal.history + events,
        drawn=0,
        before_drawing=None,
        idle_passes=idle_passes,
        turn_count=deal.turn_count + 1,
    )


def _take_card(deal: Deal, seat: int, shuffle: Shuffler) -> Deal:
    hands = _with_hand(deal, seat, (*deal.hands[seat], deal.stock[-1]))
    return _restock(replace(deal, hands=hands, stock=deal.stock[:-1]), shuffle)


def _restock(deal: Deal, shuffle: Shuffler) -> Deal:
    if deal.stock or not deal.rules.restock or len(deal.discard) == 1:
        return deal
    return replace(deal, stock=shuffle(deal.discard[:-1]), discard=deal.discard[-1:])


def _restocks(before: Deal, after: Deal) -> Events:
    return (Restocked(),) if len(after.discard) < len(before.discard) else ()


def _announce_restock(before: Deal, after: Deal) -> Deal:
    return replace(after, history=after.history + _restocks(before, after))


def _with_hand(deal: Deal, seat: int, hand: Cards) -> tuple[Cards, ...]:
    return (*deal.hands[:seat], hand, *deal.hands[seat + 1 :])


def _next_seat(deal: Deal) -> int:
    # Python's modulo is non-negative here, so reversed play wraps with no special case.
    return (deal.turn + deal.direction) % len(deal.hands)
