"""The groups of cards that a rule set can give an effect."""

from enum import StrEnum

from engine.cards import PACK, RANK_NAMES, Cards, parse_cards


class Group(StrEnum):
    """The ranks, then the cards that can differ from their rank."""

    ACE = "A"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"
    QUEEN_OF_SPADES = "QS"
    BLACK_JACKS = "blackJ"
    RED_JACKS = "redJ"


RANKS = {Group(name): rank for rank, name in RANK_NAMES.items()}
MEMBERS: dict[Group, Cards] = {
    **{group: tuple(card for card in PACK if card.rank == rank) for group, rank in RANKS.items()},
    Group.QUEEN_OF_SPADES: parse_cards("QS"),
    Group.BLACK_JACKS: parse_cards("JC JS"),
    Group.RED_JACKS: parse_cards("JD JH"),
}
JACK_COLOURS = (Group.BLACK_JACKS, Group.RED_JACKS)
