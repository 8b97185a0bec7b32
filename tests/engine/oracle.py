"""The rules said a second time, plainly, to check the engine by. It never asks the engine what a card does."""

from engine.cards import JOKER

_SPECIAL = {"QS": "QS", "JC": "blackJ", "JS": "blackJ", "JD": "redJ", "JH": "redJ"}


def _given(rules, card):
    given = dict(rules.effects)
    return str(given.get(_SPECIAL.get(card.code), given.get(card.code[:-1], "nothing")))


def effect(deal, seat, card):
    """What the card does when this seat plays it, such as "wild" or "draw2"."""
    if card is JOKER:
        return "draw5"
    if deal.numbers and card.rank == deal.numbers[seat]:
        return "wild"
    does = _given(deal.rules, card)
    return "nothing" if does == "wild" and deal.numbers else does


def is_wild(deal, card):
    return effect(deal, deal.turn, card) == "wild"


def worth(deal, card):
    return 50 if card is JOKER or is_wild(deal, card) else min(card.rank, 10)


def fits(deal, card):
    """Whether the seat on turn could play this card now."""
    does, top = effect(deal, deal.turn, card), deal.discard[-1]
    if deal.run:
        return card.rank == deal.run[0].rank
    if deal.owed:
        return does == "cancel" or (deal.rules.stacking and does.startswith("draw"))
    if does == "wild" or JOKER in (card, top):
        return True
    if deal.called is not None:
        return card.suit == deal.called
    return card.suit == top.suit or card.rank == top.rank


def owed_after(deal, cards):
    """What the next seat owes if the turn ends with these cards played."""
    owed = deal.owed
    for does in (effect(deal, deal.turn, card) for card in cards):
        owed = 0 if does == "cancel" else owed + (int(does[-1]) if does.startswith("draw") else 0)
    return owed


def can_be_answered(deal):
    """Whether a seat that owes a draw gets its turn."""
    return deal.rules.stacking or any(_given(deal.rules, card) == "cancel" for card in deal.rules.pack)
