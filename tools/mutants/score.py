"""What a run found: each survivor, and each area's score."""

import difflib
from collections import Counter
from pathlib import Path

from tools.mutants.trial import HUNG, KILLED, SURVIVED, UNUSABLE


def change_of(mutant):
    source = Path(mutant.path).read_text(encoding="utf-8")
    lines = difflib.unified_diff(source.splitlines(), mutant.source.splitlines(), n=0, lineterm="")
    return "\n".join(f"  {line[0]} {line[1:].strip()}" for line in list(lines)[2:] if line[0] != "@")


def summary(area, total, verdicts, equivalent):
    """`verdicts` are by mutant's name. One that is equivalent or does not import is no part of the score."""
    # Only once the trials are over, since their forks must not inherit any of the project.
    from engine.arena import confidence_interval

    counts = Counter(
        "equivalent" if verdict == SURVIVED and name in equivalent else verdict
        for name, verdict in verdicts.items()
    )
    killed = counts[KILLED] + counts[HUNG]
    scored = killed + counts[SURVIVED]
    told = ", ".join(f"{counts[each]} {each}" for each in (UNUSABLE, KILLED, HUNG, "equivalent", SURVIVED))
    low, high = confidence_interval(killed, scored or 1)
    score = f"{killed / scored:.0%} ({low:.0%} to {high:.0%})" if scored else "no score"
    return f"{area}: {score}. {len(verdicts)} of {total} mutants: {told}"
