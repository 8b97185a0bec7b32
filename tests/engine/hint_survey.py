"""Whole pieces of advice, checked at seeded positions from every kind of table."""

from collections import Counter, defaultdict
from itertools import count
from random import Random
from traceback import extract_tb

from engine.ai import reasons
from engine.ai.coach import advise
from engine.ai.expert import expert_player
from engine.ai.explain import explain
from engine.ai.grading import Grade, grade_of, graded
from engine.ai.normal import normal_player
from engine.ai.review import Choice, review
from engine.ai.simple import easy_player, random_player
from engine.ai.turn_end import turn_end
from engine.ai.visible_costs import Cost
from engine.cards import JOKER, shuffler
from engine.match import apply, new_match, next_deal
from engine.moves import DRAW, IllegalMoveError
from engine.presets import PRESETS, STANDARD
from engine.random_rules import random_rules
from engine.rules import Terms
from engine.shouts import open_shouts
from engine.view import seat_view
from tests.engine.claims import ClaimError, check_reason, hinted_move, require
from tests.engine.truth import Line, Position, without

PLAYERS = (normal_player, normal_player, easy_player, expert_player, random_player)
SEATS = (2, 2, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8)
STANDARD_RULES = sorted(STANDARD, key=repr)
# Enough for a second or third deal, and few enough that one long match does not fill a survey.
MOST_MOVES_A_TABLE = 150
# Positions are sampled, so that a short survey still visits many tables.
SHARE_OF_CHOICES, SHARE_OF_FORCED_MOVES, SHARE_RESHUFFLED = 0.4, 0.04, 0.1
VERDICTS = ("require", "true", "favours", "matters")


def any_terms(chance):
    rules = chance.choice(
        [chance.choice(list(PRESETS.values())), chance.choice(STANDARD_RULES), random_rules(chance)]
    )
    target, deals = (None, 1) if rules.countdown else chance.choice([(None, 1), (None, 3), (50, 1), (100, 1)])
    return Terms(rules, chance.choice(SEATS), target, practice=chance.random() < 0.15, deals=deals)


def table_positions(terms, chance):
    shuffle, players = shuffler(chance), chance.choices(PLAYERS, k=terms.seats)
    match, log = new_match(terms, chance.randrange(terms.seats), shuffle), []
    for _ in range(MOST_MOVES_A_TABLE * (2 if terms.rules.countdown else 1)):
        if match.winners is not None:
            return
        if match.deal.outcome is not None:
            match, log = next_deal(match, shuffle), []
        shouts = [shout for seat in range(terms.seats) for shout in open_shouts(match.deal, seat)]
        if shouts and chance.random() < 0.5:
            match, _ = apply(match, chance.choice(shouts), shuffle)
        at = Position(match, log)
        yield at
        move = players[at.seat](at.view, chance)
        log.append((match.deal, move))
        match, _ = apply(match, move, shuffle)


def positions(seed):
    """Without end. Most forced moves are left out, since there is little to say about them."""
    for table in count():
        chance = Random(f"{seed} {table}")
        for at in table_positions(any_terms(chance), chance):
            if chance.random() < (SHARE_OF_CHOICES if len(at.legal) > 1 else SHARE_OF_FORCED_MOVES):
                yield at


def visible_costs(at, move):
    if move.card is None:
        return {Cost.HOLDS_BACK} if at.fitting else set()
    costs, held = set(), {card.suit for card in at.plain(without(at.hand, [move.card])) if card is not JOKER}
    if move.call is not None and held and move.call not in held:
        costs.add(Cost.CALLS_A_SUIT_NOT_HELD)
    if at.is_wild(move.card) and at.plain(at.fitting):
        costs.add(Cost.SPENDS_A_WILD)
    return costs


def is_concrete(advice):
    """The penalty avoided is no reason to prefer one answer to another."""
    idle = (
        reasons.Judgement if advice.instead_of in ((), (DRAW,)) else reasons.Judgement | reasons.AnswersDraw
    )
    return any(not isinstance(reason, idle) for reason in advice.reasons)


def legal_line(at, moves):
    try:
        return Line(at, moves)
    except IllegalMoveError:
        raise ClaimError("a line is illegal") from None


def check_advice(at, advice, costs, made=None):
    """`costs` is how the moves are graded, and `made` the move that a correction is about."""
    move, line = advice.move, legal_line(at, advice.line)
    other = legal_line(at, advice.instead_of) if advice.instead_of else None
    goes_out = len(at.hand) == 1 and bool(line.played) and at.effect(move.card) != "again"
    require(move is hinted_move(at.view), "it is not the expert's move")
    require(not line.deal.run, "the line stops in the middle of a run")
    _check_later_hints(at, advice.line)
    require((other is None) == (goes_out or len(at.legal) == 1), "it compares with nothing, or needlessly")
    require(other is None or other.moves[0] is not move, "it compares a move with itself")
    _check_cost(at, advice)
    if at.deal.owed and not at.deal.run and line.played and not goes_out:
        require(reasons.AnswersDraw(at.deal.owed) in advice.reasons, "the penalty avoided is not named")
    if other is not None:
        _check_equals(advice, costs)
    if made is not None:
        require(goes_out or other.moves[0] is made, "a correction compares with another move")
        answers_too = {reasons.AnswersDraw(at.deal.owed)} if made is not DRAW else set()
        require(set(advice.reasons) - answers_too, "a correction says nothing against the move made")
    require(advice.reasons or advice.about_equal, "it gives no reason")
    for reason in advice.reasons:
        check_reason(reason, at, line, other)


def _check_later_hints(at, moves):
    match = at.match
    for step in range(1, len(moves)):
        match, _ = apply(match, moves[step - 1], tuple)
        require(advise(seat_view(match, at.seat)).line == moves[step:], "a later hint leaves the line")


def _check_cost(at, advice):
    costs = visible_costs(at, advice.move)
    require(advice.cost in (costs or {None}), "the cost is missing or wrong")
    require(not costs or advice.reasons, "a cost has no reason beside it")
    if advice.cost is Cost.HOLDS_BACK:
        require(advice.instead_of[0].card in at.fitting, "the card held back is not named")


def _check_equals(advice, costs):
    move = advice.move
    equals = [
        other
        for other, cost in costs.items()
        if grade_of(cost) is Grade.GOOD
        and other is not move
        and (move.call is None or other.call is not move.call)
    ]
    require(advice.about_equal in (equals or [None]), "'about as good' disagrees with the grades")
    if reasons.Judgement() in advice.reasons:
        require(
            advice.cost or advice.instead_of[0] not in equals, "it claims to prefer one of two equal moves"
        )


class Survey:
    """Counts what the coach says, and keeps each violation with its position."""

    def __init__(self, seed):
        self.counts, self.reasons, self.violations = Counter(), Counter(), defaultdict(list)
        self._positions, self._chance = positions(seed), Random(seed)

    def run(self, hints):
        for _ in range(hints):
            at = next(self._positions)
            judged = graded(at.view)
            self._hint(at, judged)
            if len(at.legal) > 1:
                self._review(at, judged)
                self._any_pair(at)
        return self

    def report(self, examples=1):
        return [
            line
            for kind, cases in sorted(self.violations.items())
            for line in (f"{len(cases)} of: {kind}", *(f"    {case}" for case in cases[:examples]))
        ]

    def _hint(self, at, judged):
        advice = advise(at.view, judged=judged)
        self._count("hints", advice)
        if advice.cost:
            self._count("hints with a cost", advice)
        self._check(at, advice, lambda: check_advice(at, advice, judged.costs))
        if self._chance.random() < SHARE_RESHUFFLED:
            again = advise(seat_view(at.reshuffled(self._chance), at.seat))
            self._check(at, advice, lambda: require(again == advice, "it changes with the hidden cards"))

    def _review(self, at, judged):
        """Of the move that a person of middling skill might make."""
        made = self._chance.choice([normal_player, easy_player, easy_player, random_player])(
            at.view, self._chance
        )
        shown = review([Choice(at.view, made, 1)])
        if grade_of(judged.costs[made]) is Grade.GOOD:
            self._check(
                at, made, lambda: require(not shown.errors, "a move that is about as good is corrected")
            )
            if praised := shown.praised:
                self._count("praises", praised.advice)
                self._check(at, praised.advice, lambda: check_advice(at, praised.advice, judged.costs))
            return
        advice = shown.errors[0].advice if shown.errors else advise(at.view, made, judged)
        self._count("corrections", advice)
        if shown.errors:
            self._count("corrections shown", advice)
        self._check(at, advice, lambda: check_advice(at, advice, judged.costs, made))

    def _any_pair(self, at):
        """Any move against any other, so that every reason is tried whatever the weights prefer."""
        moves = self._chance.sample(at.legal, 2)
        better, worse = (turn_end(at.view, move, lambda view: normal_player(view, None)) for move in moves)
        line, other = Line(at, better.line), Line(at, worse.line)
        # The coach settles these before it looks for a reason.
        if any(each.counts_down or each.deal.outcome for each in (line, other)):
            return
        if (reason := explain(at.view, better, worse)) is not None:
            self.counts["other pairs"] += 1
            self.reasons["other pairs", type(reason)] += 1
            self._check(at, (reason, line.moves, other.moves), lambda: check_reason(reason, at, line, other))

    def _count(self, kind, advice):
        self.counts[kind] += 1
        self.counts[kind, "vague"] += not is_concrete(advice)
        self.reasons.update((kind, type(reason)) for reason in advice.reasons)

    def _check(self, at, said, check):
        try:
            check()
        except ClaimError as error:
            frames = [frame for frame in extract_tb(error.__traceback__) if frame.name not in VERDICTS]
            where = "" if frames[-1].filename == __file__ else f" ({frames[-1].line})"
            self.violations[f"{error}{where}"].append(f"{said} at {at}")
