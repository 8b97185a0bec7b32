from tests.effort import THOROUGH
from tests.promises.coverage import REQUIRED
from tests.promises.explore import explore
from tests.promises.tour import tour


def test_the_promises_hold_at_every_command_button_kind_and_phase():
    assert REQUIRED - set(tour(seed=1)) == set()


def test_the_promises_hold_whatever_people_do():
    # A broken promise raises, and a bot that refused everything would break none.
    assert explore(seed=1, steps=12_000 if THOROUGH else 4000)["PLAYED_OUT"]


def test_a_seed_takes_the_same_steps_again():
    assert explore(seed=2, steps=1, rules=12) == explore(seed=2, steps=1, rules=12)
