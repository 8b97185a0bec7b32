"""Taking cards from the stock, and refilling it."""

from msgspec.structs import replace

from engine.cards import Shuffler
from engine.deal import Deal
from engine.events import Restocked, Took


def take(deal: Deal, seat: int, count: int, shuffle: Shuffler) -> Deal:
    """As many as there are. A hand that grows has no last card to call or be caught on."""
    for _ in range(count):
        if not deal.stock:
            break
        hands = deal.hands_with(seat, (*deal.hands[seat], deal.stock[-1]))
        deal = replace(deal, hands=hands, stock=deal.stock[:-1])
        if not deal.stock:
            deal = restock(deal, shuffle)
        if deal.rules.last_card:
            deal = replace(
                deal, last_calls=without(seat, deal.last_calls), exposed=without(seat, deal.exposed)
            )
    return deal


def restock(deal: Deal, shuffle: Shuffler) -> Deal:
    """Refill an empty stock, if the rules and the discard allow."""
    if not deal.rules.restock or len(deal.discard) == 1:
        return deal
    stock, unseen = shuffle(deal.discard[:-1]), (*deal.unseen, Restocked())
    return replace(deal, stock=stock, discard=deal.discard[-1:], unseen=unseen)


def make_take(deal: Deal, seat: int, count: int, shuffle: Shuffler, kind: type[Took], *details: int) -> Deal:
    """Make a seat take cards in everyone's sight. A restock stays unseen for as long as a turn is open."""
    after = take(deal, seat, count, shuffle)
    history = (*after.history, kind(seat, len(after.hands[seat]) - len(deal.hands[seat]), *details))
    if after.began is not None:
        return replace(after, history=history)
    return replace(after, history=history + after.unseen, unseen=())


def without(seat: int, seats: tuple[int, ...]) -> tuple[int, ...]:
    return tuple([other for other in seats if other != seat])
