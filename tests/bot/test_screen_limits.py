"""Every screen at its largest, in every language, against Discord's limits."""

from itertools import product
from typing import get_args

import discord
import pytest
from msgspec.structs import fields, replace

from bot.i18n import CATALOGUES, ENGLISH, language
from bot.model.career import Career, Leaderboard, Ranked, Stats
from bot.model.daily import DailySummary
from bot.model.options import Level, Options, RuleSet, terms_of
from bot.model.refusal import RefusedError
from bot.model.table import Place, Presence, Seat, Status, Table
from bot.pictures.deck import KEYS
from bot.ui import daily, notices, options, records, refusals
from bot.ui.advice import hint_text
from bot.ui.components import lines
from bot.ui.formatter import Formatter
from bot.ui.hand import Overlay, hand_screen
from bot.ui.layout import PICTURE_NAME, layout
from bot.ui.review import review_screen
from bot.ui.rules import rules_screen
from bot.ui.score import score_screen
from bot.ui.table import nudge_screen, table_screen
from engine.ai import reasons
from engine.ai.coach import Advice
from engine.ai.review import Review, Slip
from engine.cards import PACK, Card, Suit, parse_card
from engine.deal import Deal
from engine.events import Drew, Played
from engine.match import Match
from engine.moves import play
from engine.rules import PRACTICE_DEAL, Blocked
from engine.scoring import blocked
from engine.view import public_view, seat_view
from tests.wire.limits import check_message
from tests.wire.message import V2, Message

ID, NOW = 2**63 - 1, 2e9
# Each of its characters is escaped, which doubles its length.
NAME = "*" * 32
ART = {key: discord.PartialEmoji(name=f"c8_{key}_ffff", id=ID - n) for n, key in enumerate(KEYS)}
EIGHT = parse_card("8D")
CALL = play(EIGHT, Suit.DIAMONDS)
HOUSE_RULES = Options(seats=8, power_cards=True, twos_stack=True, draw_limit=3, target=500, practice=True)
BICYCLE = Options(seats=8, rules=RuleSet.BICYCLE, blocked=Blocked.LOWEST_HAND_WINS, practice=True)
SEAT = Seat(presence=Presence.AWAY, name=NAME, newcomer=True, missed_turns=1, agrees_to_end=True)
TABLE = Table(
    id=ID,
    place=Place(ID, ID, ""),
    options=HOUSE_RULES,
    host=ID,
    seats=tuple(replace(SEAT, user_id=ID - seat) for seat in range(8)),
    status=Status.PLAYING,
    rated=True,
    opened_at=NOW,
    pressed_at=NOW,
    turn_ends_at=NOW,
).with_seat(0, presence=Presence.PLAYING)
EVERYONE_PLAYING = replace(
    TABLE,
    seats=tuple(replace(s, presence=Presence.PLAYING) for s in TABLE.seats),
    turn_ends_at=None,
    next_deal_at=NOW,
)
SAMPLES = {int: 7, Suit: Suit.DIAMONDS, Card: parse_card("10S")}
ADVICE = [
    Advice(CALL, kind(*(SAMPLES[field.type] for field in fields(kind))), CALL)
    for kind in get_args(reasons.Reason)
]


def position(cards, deal_number=200):
    """Seat 0 is on turn with this many cards, after a long run of the wordiest moves."""
    hand = (EIGHT, *(card for card in PACK * 2 if card is not EIGHT))[:cards]
    history = tuple(
        event
        for turn in range(21)
        for event in (Drew(1 + turn % 7, 22), Played(1 + turn % 7, EIGHT, Suit.DIAMONDS))
    )
    terms, hands = terms_of(HOUSE_RULES), (hand, *[PACK[:10]] * 7)
    deal = Deal(terms.rules, hands, PACK, (EIGHT,), 0, history, called=Suit.DIAMONDS)
    return Match(terms, deal, 7, deal_number, (499,) * 8, ((1, 1, 1, 1, 1, 1, 1, 0),) * deal_number)


def endings():
    """All the cards are in hands: nearly all in one, or spread so that one seat wins, or seven share the deal."""
    rest = [card for card in PACK * 2 if card.rank > 2]
    lowest = [(card,) for card in PACK * 2 if card.rank == 1][:7]
    for hands in ((tuple(rest), *lowest), ((PACK[0],), *((PACK * 2)[seat + 1 :: 7] for seat in range(7)))):
        for number in (PRACTICE_DEAL, 200):
            match = position(1, number)
            outcome = blocked(hands, Blocked.LOWEST_HAND_WINS)
            yield replace(match, deal=replace(match.deal, hands=hands, outcome=outcome))


def screens(fmt):
    details = {"when": NOW, "permissions": refusals.PERMISSIONS, "limit": 200, "live": 5000, "parked": 20000}
    warnings = [refusals.explain(RefusedError(reason, **details), fmt.say) for reason in refusals.WORDING]
    hints = [hint_text(advice, TABLE, fmt) for advice in ADVICE]
    warning = max(warnings, key=len)
    yield from map(notices.notice, warnings)

    for cards, number, calling in product((20, 96), (PRACTICE_DEAL, 200), (None, EIGHT)):
        match = position(cards, number)
        yield table_screen(TABLE, public_view(match), fmt)
        overlay = Overlay(lines(max(hints, key=len), warning), CALL, calling)
        yield hand_screen(TABLE, seat_view(match, 0), fmt, overlay)
    for status in (Status.PARKED, Status.ENDED):
        yield hand_screen(replace(TABLE, status=status), seat_view(match, 0), fmt, Overlay(warning))
    slips = [Slip(seat_view(match, 0), CALL, advice, 1) for advice in ADVICE]
    for slip in slips:
        yield review_screen(Review(999, 999, (slip,) * 3), TABLE, fmt)

    settled = replace(
        TABLE, status=Status.FINISHED, seats=tuple(replace(s, ratings=(1000, 1100)) for s in TABLE.seats)
    )
    for ending in endings():
        for table, over in ((EVERYONE_PLAYING, ending), (settled, replace(ending, winners=(0,)))):
            yield table_screen(table, public_view(over), fmt)
            yield hand_screen(table, seat_view(over, 1), fmt, Overlay(warning))
            yield score_screen(table, public_view(over), fmt)

    for chosen in (HOUSE_RULES, BICYCLE):
        lobby = replace(TABLE, status=Status.LOBBY, options=chosen)
        yield table_screen(lobby, None, fmt)
        yield hand_screen(lobby, None, fmt, Overlay(warning))
        yield options.options_screen(lobby, fmt)
        yield options.defaults_screen(chosen, fmt)
        yield rules_screen(chosen, terms_of(chosen), fmt, "x" * 600)
    yield options.options_screen(TABLE, fmt)
    yield nudge_screen(TABLE, ID, fmt)

    typed = "classic,8,single,False,expert"
    yield notices.busy_screen(TABLE, 1, typed, fmt)
    yield notices.solo_offer(typed, fmt)
    yield notices.forget_question(fmt)
    yield notices.parked_choice([(replace(TABLE, id=ID - n), public_view(match)) for n in range(25)], fmt)

    career = Career(name=NAME, rated_matches=4, choices=9, against_ai=dict.fromkeys(Level, (9999, 9999)))
    ranked = [Ranked(99_999, user_id, career) for user_id in range(11)]
    yield records.leaderboard_screen(Leaderboard(9_998, 9_999, ranked[:10], ranked[10]), fmt)
    yield records.stats_screen(NAME, Stats(career, 99_999, ((NOW, 1000),), (9999, 9999, 9999)), fmt)
    summary = DailySummary(20_000, -999, -999, 999, [(NAME, -999)] * 5, 99_999, 99_999)
    yield daily.share_screen(NAME, summary, fmt)
    yield notices.notice(daily.summary_text(summary, fmt))


@pytest.mark.parametrize("art", [ART, {}], ids=["pictures", "text"])
@pytest.mark.parametrize("code", [ENGLISH, *sorted(CATALOGUES)])
async def test_every_screen_fits(code, art):
    for screen in screens(Formatter(language(code), art)):
        with layout(screen) as view:
            components = view.to_components()
        message = Message(
            1, None, 0, flags=V2, components=components, attachments=[{"filename": PICTURE_NAME}]
        )
        check_message(message, {emoji.id for emoji in art.values()})
