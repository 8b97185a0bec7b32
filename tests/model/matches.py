"""Matches that have ended, in every way, under either scoring and with any of their people out."""

from hypothesis import settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.model.kinds import Casual, Rated
from bot.model.options import Options
from bot.model.person import Location, Person
from bot.model.phases import Ending, Over
from bot.model.player import Exit, Out, Player
from bot.model.rating import Skill
from bot.model.table import Table
from engine.presets import CLASSIC
from engine.rules import Scoring
from engine.view import public_view
from tests.engine.arrange import arranged

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=150)
TARGET = 100
_CUT_SHORT = (Ending.CALLED_OFF, Ending.ABANDONED, Ending.CHANNEL_GONE, Ending.LAST_ONE_IN)

skills = st.builds(Skill, st.floats(0, 50), st.floats(0.5, 25 / 3))


@st.composite
def ended_matches(draw, rated=None):
    """A table and its public view. Deals are worth few different sums, so ties are common."""
    seats = draw(st.integers(2, 8))
    people = draw(st.integers(2, seats))
    rated = draw(st.booleans()) if rated is None else rated
    ending = draw(st.sampled_from((Ending.PLAYED_OUT, *_CUT_SHORT[: 3 + rated])))
    deals = draw(st.lists(st.tuples(st.integers(0, seats - 1), st.sampled_from((0, 10, 20))), max_size=4))
    champion = draw(st.integers(0, seats - 1)) if ending is Ending.PLAYED_OUT else None
    last_deal = [] if champion is None else [(champion, TARGET)]
    rules = replace(CLASSIC, scoring=draw(st.sampled_from(Scoring)))
    collects = rules.scoring is Scoring.WINNER_COLLECTS
    gains = tuple(
        tuple(won * ((seat == by) is collects) for seat in range(seats)) for by, won in deals + last_deal
    )

    how_many = people - 1 if ending is Ending.LAST_ONE_IN else draw(st.integers(0, people - 2))
    finished = sorted(draw(st.integers(0, len(deals))) for _ in range(how_many))
    reasons = st.sampled_from((Exit.RESIGNED, Exit.ABSENT, Exit.PUT_OUT) if rated else (Exit.LEFT,))
    players = [Player(person=Person(seat + 1)) for seat in range(people)]
    for order, seat in enumerate(draw(st.permutations(range(people)))[:how_many]):
        players[seat] = replace(players[seat], presence=Out(draw(reasons), order + 1, finished[order]))

    table = Table(
        id=1,
        location=Location(1, 1, "en"),
        options=Options(seats=seats),
        kind=Rated(0, tuple(range(people))) if rated else Casual(0),
        phase=Over(ending, 0),
        seats=(*players, *[None] * (seats - people)),
        changed_at=0,
    )
    public = replace(
        public_view(arranged(["2C"] * seats, "3C", rules=rules, target=TARGET)),
        gains=gains,
        scores=tuple(sum(deal[seat] for deal in gains) for seat in range(seats)),
        winners=None if champion is None else (champion,),
    )
    return table, public
