"""A person's record in one server or DM, and what a settled match adds to it."""

from collections.abc import Mapping

from msgspec import Struct

from bot.model.options import Level
from bot.model.phases import Ending
from bot.model.rating import Skill, rated, taken_back
from bot.model.settlement import Settlement, Standing
from bot.model.table import Table
from bot.model.typed_replace import replace
from engine.presets import PRESETS, STANDARD
from engine.rules import Rules
from engine.scoring import won_deal
from engine.view import PublicView

PROVISIONAL_MATCHES = 5
RECORDS_KEPT_DAYS = 730
COUNTDOWN = "countdown"


class MatchRecord(Struct, frozen=True, kw_only=True):
    """The part of a career that changes when a match is settled. It is stored as JSON."""

    skill: Skill = Skill()
    rated_matches: int = 0
    # Those of them that were played to their end with the person still in.
    full_matches: int = 0
    matches: int = 0
    matches_won: int = 0
    streak: int = 0
    best_streak: int = 0
    # Games won and games lost at tables with AI seats of each level.
    against_ai: dict[Level, tuple[int, int]] = {}

    @property
    def provisional(self) -> bool:
        return self.full_matches < PROVISIONAL_MATCHES


class DealRecord(Struct, frozen=True):
    deals: int = 0
    deals_won: int = 0
    # A career's are from Classic and Bicycle alone, since those of other rules cannot be compared with them.
    points: int = 0
    best_deal: int = 0


class Career(Struct, frozen=True):
    name: str
    matches: MatchRecord
    deals: DealRecord
    choices: int
    good_choices: int


class RulePoints(Struct, frozen=True):
    """A person's points under one kind of rules. See `points_kind`."""

    kind: str
    deals: int
    points: int
    best_deal: int


def points_kind(rules: Rules) -> str | None:
    """What a deal's points are filed under: a preset's key, or how house rules score. None for the career's own."""
    if rules in STANDARD:
        return None
    if rules.countdown:
        return COUNTDOWN
    return next((key for key, preset in PRESETS.items() if preset == rules), rules.scoring)


class Result(Struct, frozen=True):
    """How one person finished a match, and their record before and after it."""

    seat: int
    place: int
    rated: bool
    before: MatchRecord
    after: MatchRecord


def new_deals(table: Table, public: PublicView, settlement: Settlement) -> dict[int, DealRecord]:
    """By seat, the deals that are not yet in each person's record."""
    people, rules, added = table.people, public.terms.rules, {}
    for standing in settlement.standings:
        seat = standing.seat
        deals = [public.gains[deal - 1] for deal in standing.deals if deal > table.credited_deals]
        if deals and seat in people:
            points = [0 if rules.countdown else gains[seat] for gains in deals]
            won = sum(won_deal(rules, gains, seat) for gains in deals)
            added[seat] = DealRecord(len(deals), won, sum(points), max(points))
    return added


def results(
    table: Table, public: PublicView, settlement: Settlement, records: Mapping[int, MatchRecord]
) -> tuple[Result, ...]:
    """`records` holds, by seat, the record so far of everyone who is not forgotten."""

    def skill(seat: int) -> Skill:
        return records[seat].skill if seat in records else table.player(seat).last_skill or Skill()

    def result(standing: Standing, place: int) -> Result:
        before = records[standing.seat]
        after = _with_match(before, standing, table, public)
        if standing.duels:
            duels = [(skill(other), outcome) for other, outcome in standing.duels]
            after = replace(
                after,
                skill=rated(before.skill, duels, len(table.entrants) - 1),
                rated_matches=before.rated_matches + 1,
                full_matches=before.full_matches + (table.ending is Ending.PLAYED_OUT and not standing.out),
            )
        return Result(standing.seat, place, bool(standing.duels), before, after)

    return tuple(
        result(standing, standing.place)
        for standing in settlement.standings
        if standing.counts and standing.place is not None and standing.seat in records
    )


def _with_match(record: MatchRecord, standing: Standing, table: Table, public: PublicView) -> MatchRecord:
    won = standing.won
    if not public.terms.single_deal:
        streak = record.streak + 1 if won else 0
        record = replace(
            record,
            matches=record.matches + 1,
            matches_won=record.matches_won + won,
            streak=streak,
            best_streak=max(streak, record.best_streak),
        )
    if public.winners and any(player is None or not player.dealt_in for player in table.seats):
        level = table.options.ai
        wins, losses = record.against_ai.get(level, (0, 0))
        record = replace(record, against_ai=record.against_ai | {level: (wins + won, losses + (not won))})
    return record


def voided(record: MatchRecord, gain: int, uncertainty: float, *, full: bool) -> MatchRecord:
    """Less the rating change that one match showed, so that all figures still add up. It stays won or lost."""
    rated_matches = max(0, record.rated_matches - 1)
    return replace(
        record,
        skill=taken_back(record.skill, gain, uncertainty) if rated_matches else Skill(),
        rated_matches=rated_matches,
        full_matches=max(0, min(record.full_matches - full, rated_matches)),
    )
