from tests.promises.coverage import REQUIRED
from tests.promises.explore import explore


def test_the_promises_hold_at_every_command_button_kind_and_phase():
    reached = explore(seed=1, steps=12_000)
    # Any change to the bot changes the steps, and a rare state may then come later.
    while REQUIRED - set(reached) and reached["steps"] < 40_000:
        explore(seed=reached["steps"], steps=reached["steps"] + 1, reached=reached)
    assert REQUIRED - set(reached) == set()


def test_a_seed_takes_the_same_steps_again():
    assert explore(seed=2, steps=1) == explore(seed=2, steps=1)
