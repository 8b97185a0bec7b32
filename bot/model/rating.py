"""How a result moves a rating."""

from collections.abc import Sequence
from statistics import fmean

from msgspec import Struct
from openskill.models import PlackettLuce

# openskill's starting estimate of skill, and how it is spread out for people to read.
STARTING_SKILL, STARTING_RATING, RATING_PER_SKILL = 25.0, 1000, 20
AHEAD, LEVEL, BEHIND = 1.0, 0.5, 0.0
_MODEL = PlackettLuce()


class Skill(Struct, frozen=True):
    estimate: float = STARTING_SKILL
    uncertainty: float = STARTING_SKILL / 3

    @property
    def rating(self) -> float:
        return STARTING_RATING + RATING_PER_SKILL * (self.estimate - STARTING_SKILL)


def rated(own: Skill, duels: Sequence[tuple[Skill, float]], opponents: int) -> Skill:
    """Each duel is an opponent and how the person finished against them, and has an equal share of the match.

    Given a whole table at once, openskill can pay a worse place more than a better one when some are level.
    """
    afters = [_after_duel(own, other, outcome) for other, outcome in duels]
    return Skill(
        own.estimate + sum(after.estimate - own.estimate for after in afters) / opponents,
        own.uncertainty + sum(after.uncertainty - own.uncertainty for after in afters) / opponents,
    )


def taken_back(own: Skill, rating_change: float, uncertainty_change: float) -> Skill:
    return Skill(own.estimate - rating_change / RATING_PER_SKILL, own.uncertainty - uncertainty_change)


def _after_duel(own: Skill, other: Skill, outcome: float) -> Skill:
    """Finishing level is half a win and half a loss."""
    teams = [[_MODEL.rating(skill.estimate, skill.uncertainty)] for skill in (own, other)]
    won, lost = (_MODEL.rate(teams, ranks=ranks)[0][0] for ranks in ([1.0, 2.0], [2.0, 1.0]))
    weights = outcome, 1 - outcome
    return Skill(fmean((won.mu, lost.mu), weights), fmean((won.sigma, lost.sigma), weights))
