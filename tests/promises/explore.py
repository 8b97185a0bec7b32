"""Running the machine for a number of steps."""

from collections import Counter
from itertools import count

import hypothesis
from hypothesis.stateful import run_state_machine_as_test

from tests.promises.machine import Promises

RULES_A_RUN = 60
_SETTINGS = hypothesis.settings(
    # Further examples would be mutations that repeat the first steps of this one, and count them again.
    max_examples=1,
    # A shrunk run makes other choices, so a failure is told by its last steps instead.
    phases=[hypothesis.Phase.generate],
    database=None,
    deadline=None,
    report_multiple_bugs=False,
    suppress_health_check=list(hypothesis.HealthCheck),
    verbosity=hypothesis.Verbosity.quiet,
)


def run_example(name, reached=None, rules=RULES_A_RUN, **options):
    """One run from an empty database. The same name takes the same steps."""
    seeded = hypothesis.seed(name)(lambda: Promises(name, reached, **options))
    try:
        run_state_machine_as_test(seeded, settings=hypothesis.settings(_SETTINGS, stateful_step_count=rules))
    except Exception as error:
        error.add_note(f"tests.promises.explore.run_example({name!r}) repeats this.")
        raise


def explore(seed, steps, reached=None, **options):
    """Take at least so many steps, and count what they reach."""
    reached = Counter() if reached is None else reached
    for number in count():
        if reached["steps"] >= steps:
            return reached
        run_example(f"{seed}/{number}", reached, **options)
