"""Which moves the seat on turn may make, and why not the others."""

from engine.cards import CARDS, PACK, SUITS, Card
from engine.deal import Deal
from engine.moves import DONE, DRAW, PASS, Illegal, Move, play
from engine.roles import Roles

_PLAIN = {card: (play(card),) for card in CARDS}
_CALLING = {card: tuple(play(card, suit) for suit in SUITS) for card in PACK}
_SAME_RANK = {card: frozenset(other for other in CARDS if other.rank == card.rank) for card in CARDS}
_NO_CARDS = frozenset[Card]()


def legal_moves(deal: Deal) -> tuple[Move, ...]:
    """Its cards in the order received, then drawing, then passing or ending a run."""
    if deal.outcome is not None:
        return ()
    roles = deal.roles(deal.turn)
    playable, calling = _playable(deal, roles), _calling(deal, roles)
    fits = [card for card in deal.hands[deal.turn] if card in playable]
    moves = [move for card in dict.fromkeys(fits) for move in (_CALLING if card in calling else _PLAIN)[card]]
    if deal.run:
        return (*moves, DONE)
    if _draw_refusal(deal, bool(fits)) is None:
        moves.append(DRAW)
    elif _pass_refusal(deal, bool(fits)) is None:
        moves.append(PASS)
    return tuple(moves)


def refusal(deal: Deal, move: Move) -> Illegal | None:
    """None if the move is legal."""
    if deal.outcome is not None:
        return Illegal.DEAL_OVER
    card = move.card
    if card is None:
        if move is DONE:
            return None if deal.run else Illegal.NOTHING_PLAYED
        if deal.run:
            return Illegal.SAME_RANK_OR_DONE
        return (_draw_refusal if move is DRAW else _pass_refusal)(deal, _holds_a_fit(deal))
    roles = deal.roles(deal.turn)
    if card not in deal.hands[deal.turn]:
        return Illegal.NOT_HELD
    if card not in _playable(deal, roles):
        return (
            Illegal.SAME_RANK_OR_DONE
            if deal.run
            else Illegal.DRAW_OWED
            if deal.owed
            else Illegal.DOES_NOT_FIT
        )
    if (move.call is None) == (card in _calling(deal, roles)):
        return Illegal.CALL_NEEDED if move.call is None else Illegal.CALLS_NOTHING
    return None


def has_a_choice_left(deal: Deal) -> bool:
    """Whether a turn goes on after a draw, or after a card that may start a run."""
    return _holds_a_fit(deal) or (not deal.run and _draw_refusal(deal, holds_a_fit=False) is None)


def _playable(deal: Deal, roles: Roles) -> frozenset[Card]:
    if deal.run:
        return _SAME_RANK[deal.run[0]]
    return roles.answers if deal.owed else roles.fitting(deal.discard[-1], deal.called)


def _calling(deal: Deal, roles: Roles) -> frozenset[Card]:
    """A card that ends the deal calls no suit."""
    return _NO_CARDS if len(deal.hands[deal.turn]) == 1 and deal.ends_if_out(deal.turn) else roles.wild


def _holds_a_fit(deal: Deal) -> bool:
    return not _playable(deal, deal.roles(deal.turn)).isdisjoint(deal.hands[deal.turn])


def _draw_refusal(deal: Deal, holds_a_fit: bool) -> Illegal | None:
    if deal.owed:
        return None
    if deal.drawn and not deal.rules.must_play and (holds_a_fit or deal.drawn == deal.rules.draw_limit):
        return Illegal.NO_MORE_DRAWS
    return None if deal.stock else Illegal.NOTHING_TO_DRAW


def _pass_refusal(deal: Deal, holds_a_fit: bool) -> Illegal | None:
    if deal.owed:
        return Illegal.DRAW_OWED
    if _draw_refusal(deal, holds_a_fit) is None or (deal.rules.must_play and holds_a_fit):
        return Illegal.MUST_PLAY_OR_DRAW
    return None
