"""The record of a match: one line of text a step, holding every move and every shuffle's result.

    start 2 {"terms":{...},"dealer":2}|4C 9H ...     format version, terms, first dealer | the pack
    8C>H                                             a move
    draw|KD 3S ...                                   a move | the restock it caused
    deal|QH 2D ...                                   the next deal | its pack

No generator is needed to replay it, so it reads the same on any later Python.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

import msgspec
from msgspec.structs import replace

from engine import match as matches
from engine.cards import Card, Cards, Shuffler, card_codes, parse_cards
from engine.match import Match
from engine.moves import IllegalMoveError, Move, parse_move
from engine.presets import CLASSIC, POWER_CARDS
from engine.rules import Terms

# Every format up to this one is read.
FORMAT_VERSION = 2
_NEXT_DEAL = "deal"
_Begin = Callable[[str, Shuffler], Match]


class RecordError(ValueError):
    """The record is damaged. The message never quotes a card."""


class NewerFormatError(Exception):
    """The record may well be sound, but it takes a later version to read it."""


class _Opening(msgspec.Struct):
    terms: Terms
    dealer: int

    def __post_init__(self) -> None:
        if not 0 <= self.dealer < self.terms.seats:
            raise ValueError("the dealer has no seat")


def start(terms: Terms, dealer: int, shuffle: Shuffler) -> tuple[Match, str]:
    head = f"start {FORMAT_VERSION} {msgspec.json.encode(_Opening(terms, dealer)).decode()}"
    return _recorded(head, shuffle, lambda noted: matches.new_match(terms, dealer, noted))


def move(match: Match, made: Move, shuffle: Shuffler) -> tuple[Match, str]:
    return _recorded(made.code, shuffle, lambda noted: matches.apply(match, made, noted)[0])


def next_deal(match: Match, shuffle: Shuffler) -> tuple[Match, str]:
    return _recorded(_NEXT_DEAL, shuffle, lambda noted: matches.next_deal(match, noted))


def _recorded(head: str, shuffle: Shuffler, step: Callable[[Shuffler], Match]) -> tuple[Match, str]:
    parts = [head]

    def noted(cards: Sequence[Card]) -> Cards:
        result = shuffle(cards)
        parts.append(card_codes(result))
        return result

    return step(noted), "|".join(parts)


def replay(lines: Iterable[str]) -> Match:
    """The match as it stands after the last line."""
    match = None
    for _, match in steps(lines):  # noqa: B007
        pass
    if match is None:
        raise RecordError("the record is empty")
    return match


def steps(lines: Iterable[str]) -> Iterator[tuple[Move | None, Match]]:
    """Each line's move (None for a deal) and the match after it."""
    return _steps(lines, _first_deal)


def steps_of_deal(
    first_line: str, gains: tuple[tuple[int, ...], ...], lines: Iterable[str]
) -> Iterator[tuple[Move | None, Match]]:
    """The same for one deal's lines, given the record's first line and what the deals before it scored."""

    def begin(head: str, shuffle: Shuffler) -> Match:
        if head != _NEXT_DEAL:
            return _first_deal(head, shuffle)
        opening = _read_opening(first_line.split("|")[0])
        return matches.later_deal(opening.terms, opening.dealer, gains, shuffle)

    return _steps(lines, begin)


def _first_deal(head: str, shuffle: Shuffler) -> Match:
    opening = _read_opening(head)
    return matches.new_match(opening.terms, opening.dealer, shuffle)


def _steps(lines: Iterable[str], begin: _Begin) -> Iterator[tuple[Move | None, Match]]:
    match = None
    for number, line in enumerate(lines, start=1):
        try:
            made, match = _replay_line(match, line, begin)
        except RecordError as error:
            raise RecordError(f"line {number}: {error}") from None
        except (ValueError, IllegalMoveError):
            raise RecordError(f"line {number}: not a legal step") from None
        yield made, match


def _replay_line(match: Match | None, line: str, begin: _Begin) -> tuple[Move | None, Match]:
    head, *results = line.split("|")

    def shuffle(cards: Sequence[Card]) -> Cards:
        result = parse_cards(results.pop(0)) if results else ()
        if Counter(result) != Counter(cards):
            raise RecordError("a shuffle does not match the cards")
        return result

    made = None
    if match is None:
        match = begin(head, shuffle)
    elif head == _NEXT_DEAL:
        match = matches.next_deal(match, shuffle)
    else:
        made = parse_move(head)
        match, _ = matches.apply(match, made, shuffle)
    if results:
        raise RecordError("a shuffle is left over")
    return made, match


def _read_opening(head: str) -> _Opening:
    word, version, body = head.split(" ", 2)
    if word != "start":
        raise RecordError("the opening is missing")
    if int(version) > FORMAT_VERSION:
        raise NewerFormatError(f"format {int(version)} is newer than format {FORMAT_VERSION}")
    if int(version) < 1:
        raise RecordError("there is no such format")
    opening = msgspec.json.decode(body, type=_Opening)
    return _from_format_1(opening, body) if int(version) == 1 else opening


def _from_format_1(opening: _Opening, body: str) -> _Opening:
    """It has two switches where later formats say what each card does."""
    old = msgspec.json.decode(body)["terms"]["rules"]
    rules = replace(opening.terms.rules, effects=CLASSIC.effects, stacking=old.get("twos_stack") is True)
    rules = rules.with_effects(POWER_CARDS) if old.get("power_cards") else rules
    return _Opening(replace(opening.terms, rules=rules), opening.dealer)


def position(match: Match) -> str:
    """Where every card lies, for checking a replay against the state that was saved with it."""
    deal = match.deal
    piles = "|".join(map(card_codes, (*deal.hands, deal.stock, deal.discard)))
    return f"{match.deal_number} {deal.move_count} {deal.turn} {list(match.scores)}|{piles}"
