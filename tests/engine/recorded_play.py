"""What the computer players see, do and say at seeded positions, as text.

The weights were trained on these inputs, and docs/ai.md measures this play. After a change that is meant to alter
either, run `python -m tests.engine.recorded_play` and read the difference in recorded_play.json.
"""

import json
from functools import cache
from hashlib import sha256
from itertools import combinations, product
from pathlib import Path
from random import Random

from msgspec.structs import astuple, replace

from engine.ai.coach import advise
from engine.ai.expert import Appraisal, appraise, decide
from engine.ai.grading import ABOUT_EQUAL, MOST_FOR_A_MISTAKE, MOST_FOR_A_SLIP, grade_of, graded
from engine.ai.normal import normal_move
from engine.ai.sight import rows
from engine.ai.signs import signs_of
from engine.ai.solver import settled_moves, sure_winners
from engine.cards import shuffler
from engine.match import apply, new_match, next_deal
from engine.presets import BICYCLE, CLASSIC, PRESETS
from engine.rules import Scoring, Terms
from engine.shouts import open_shouts
from engine.view import seat_view
from tests.engine.arrange import BICYCLE_SCORED, DRAW_THREE, POWER, STACKING, house
from tests.engine.endings import on_turn, random_ending

RECORD = Path(__file__).with_suffix(".json")
MOVES_A_TABLE = 260
CHOICES_A_TABLE = 45
# Another processor may round the network's sums the other way, so no judgement this close is recorded.
TOO_CLOSE = 1e-4
_BUSY = "2=draw2 3=draw1 5=draw4 7=again 9=cancel J=wild Q=skip A=reverse QS=draw5"
TABLES = {
    "classic duel": Terms(CLASSIC, 2, 100),
    "classic single deal": Terms(CLASSIC, 2),
    "classic for four": Terms(CLASSIC, 4, 250, practice=True),
    "bicycle duel": Terms(BICYCLE, 2, 100),
    "bicycle for five": Terms(BICYCLE_SCORED, 5, deals=3),
    "three draws": Terms(DRAW_THREE, 3),
    "power cards": Terms(POWER, 3, 100),
    "stacking duel": Terms(STACKING, 2, deals=5),
    "countdown duel": Terms(PRESETS["countdown"], 2),
    "short countdown": Terms(house("2=draw2 7=again", countdown=3, runs=True), 3, practice=True),
    "mau-mau": Terms(PRESETS["mau-mau"], 3, 100),
    "pesten duel": Terms(PRESETS["pesten"], 2, deals=3),
    "pesten for six": Terms(PRESETS["pesten"], 6, 250),
    "switch duel": Terms(PRESETS["switch"], 2, 100),
    "switch for four": Terms(PRESETS["switch"], 4, deals=3),
    "huit-americain": Terms(PRESETS["huit-americain"], 2, 50),
    "two busy packs": Terms(house(_BUSY, jokers=True, runs=True, stacking=True, draw_limit=None), 8, 500),
    "small hands": Terms(house("K=again", short_pack=True, cards_each=3, scoring=Scoring.OWN_POINTS), 4, 50),
}


@cache
def choices(table):
    """Each view with a choice, and the move made from it. Chance makes the moves, so that they stay the same."""
    terms, chance, found = TABLES[table], Random(table), []
    shuffle = shuffler(chance)
    match = new_match(terms, 0, shuffle)
    for _ in range(MOVES_A_TABLE):
        if match.deal.outcome is not None:
            match = next_deal(match, shuffle) if match.winners is None else new_match(terms, 0, shuffle)
        if (shouts := open_shouts(match.deal, chance.randrange(terms.seats))) and chance.random() < 0.3:
            match, _ = apply(match, chance.choice(shouts), shuffle)
        view = seat_view(match, match.deal.turn)
        plays = [move for move in view.legal if move.card is not None]
        made = chance.choice(plays if plays and chance.random() < 0.9 else view.legal)
        if len(view.legal) > 1:
            found.append((view, made))
        match, _ = apply(match, made, shuffle)
    return found


def _digest(values):
    return sha256(repr(values).encode()).hexdigest()[:16]


def inputs(table):
    return _digest([rows(view, view.legal) for view, _ in choices(table)])


def signs(table):
    return _digest(
        [
            sorted((int(suit), int(sign)) for suit, sign in signs_of(view.public, seat).items())
            for view, _ in choices(table)
            for seat in range(view.public.terms.seats)
        ]
    )


def _proofs(view):
    """For each move, whether the solver proves or refutes a win, and any seat to which it hands the deal."""
    wins, winners = settled_moves(view, view.legal), sure_winners(view, view.legal)
    marks = {True: "+", False: "-", None: "?"}
    return "".join(
        marks[wins.get(move)] + str(winners.get(move, "?")).replace("None", ".") for move in view.legal
    )


def _decision(view, sign):
    """With a network that likes the last move best, or the first."""
    verdict = decide(view, {move: Appraisal(0, sign * place) for place, move in enumerate(view.legal)})
    return f"{verdict.move}{'!' * len(verdict.losing)}"


def endings(table):
    chance, rules = Random(table), TABLES[table].rules
    # More is certain with no restocking, which rules that refill an empty hand cannot do without.
    finite = rules if rules.countdown or rules.roles.playing_again else replace(rules, restock=False)
    kinds = product((2, 3, 4, 5, 6, 7, 9, 20), (rules, finite) * 2)
    views = [on_turn(random_ending(each, unseen, chance)) for unseen, each in kinds]
    found = [
        f"{_proofs(view)}:{_decision(view, 1 if number % 3 else -1)}" for number, view in enumerate(views)
    ]
    return " ".join([*found, _digest([_proofs(view) for view, _ in choices(table)])])


def normal_play(table):
    return " ".join(normal_move(view).code for view, _ in choices(table))


def _in_words(advice):
    reasons = [type(reason).__name__ + repr(list(astuple(reason))) for reason in advice.reasons]
    parts = [*advice.line, "over", *advice.instead_of, *reasons, advice.cost and advice.cost.name]
    return " ".join(map(str, filter(None, [*parts, advice.about_equal and f"or {advice.about_equal}"])))


def coaching(view, made):
    """The hint, and the grade of the move made, with its correction if that says something else."""
    judged = graded(view)
    hint, correction = (_in_words(advise(view, instead_of, judged)) for instead_of in (None, made))
    grade = grade_of(judged.costs[made]).name
    return f"{hint}; {made} {grade}" + (f": {correction}" if correction != hint else "")


def _is_close(view):
    merits = {appraisal.merit for appraisal in appraise(view, view.legal)}
    marks = merits, {*graded(view).costs.values(), ABOUT_EQUAL, MOST_FOR_A_SLIP, MOST_FOR_A_MISTAKE}
    return any(abs(one - other) < TOO_CLOSE for each in marks for one, other in combinations(each, 2))


def _of_table(table):
    clear = [number for number, (view, _) in enumerate(choices(table)) if not _is_close(view)]
    some = sorted(Random(table).sample(clear, CHOICES_A_TABLE))
    return {
        "inputs": inputs(table),
        "signs": signs(table),
        "endings": endings(table),
        "normal": normal_play(table),
        "coaching": {number: coaching(*choices(table)[number]) for number in some},
    }


if __name__ == "__main__":
    recorded = {table: _of_table(table) for table in TABLES}
    RECORD.write_text(json.dumps(recorded, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
