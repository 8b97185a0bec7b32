"""The tests to try on a mutant, with the likeliest and cheapest first."""

import re
from collections import Counter
from functools import cache
from math import inf, log
from pathlib import Path

# What a test costs besides its own time.
OVERHEAD = 0.005
# It reads the texts out of the source, so nothing that it runs shows what it is about.
_TEST_OF_TEXTS = "test_every_text_is_translated"


@cache
def _stems(text):
    return frozenset(word.lower()[:5] for word in re.findall(r"[A-Z]?[a-z]{3,}|[A-Z]{3,}", text))


@cache
def _text_of(path):
    return Path(path).read_text(encoding="utf-8")


def _file(run):
    return run.test.partition("::")[0]


def _function(test):
    return test.partition("[")[0]


class Chooser:
    def __init__(self, reach):
        self._reach, self._kills = reach, Counter()
        uses = Counter(stem for test in {_function(run.test) for run in reach.runs} for stem in _stems(test))
        self._rarity = {stem: log(uses.total() / count) for stem, count in uses.items()}

    def learn(self, mutant, test):
        name = _function(test or "")
        self._kills.update([(mutant.path, name), (Path(mutant.path).parent, name)])

    def tests_for(self, mutant):
        source = _text_of(mutant.path)
        lines, statements = source.splitlines(), self._reach.statements
        in_file = [n for n, statement in enumerate(statements) if statement.path == mutant.path]
        around = [n for n in in_file if statements[n].first_line <= mutant.line <= statements[n].last_line]
        # Inner statements are numbered before those that hold them.
        own = min(around, default=None)
        # What runs once, on import or behind a cache, can matter to tests that do not run it.
        runs_once = own is None or self._reach.on_import[own] or "cache" in source
        file = slice(in_file[0], in_file[-1] + 1) if in_file else slice(0)
        heading = next((line for line in lines[mutant.line - 1 :: -1] if re.match(r"\w|.*def ", line)), "")
        words = _stems(f"{Path(mutant.path).stem} {heading} {lines[mutant.line - 1]}")

        folder = Path(mutant.path).parent
        may_be_text = '"' in lines[mutant.line - 1] and "mark(" in source

        def promise(run):
            if may_be_text and _TEST_OF_TEXTS in run.test:
                return inf
            nearness = 1 if own is not None and run.reached[own] else 0.2 if 1 in run.reached[file] else 0.05
            nearness *= 3 if mutant.module in _text_of(_file(run)) else 1
            name = _function(run.test)
            likeness = sum(self._rarity[stem] for stem in words & _stems(name))
            record = 1 + 10 * self._kills[mutant.path, name] + 2 * self._kills[folder, name]
            return nearness * record * (1 + likeness / 2) / (run.seconds + OVERHEAD)

        runs = [run for run in self._reach.runs if runs_once or run.reached[own]]
        # A test counts for less with each before it of the same name, and each neighbour that runs the same statements.
        seen, ranked = Counter(), []
        for worth, run in sorted(((promise(run), run) for run in runs), reverse=True):
            name, way = _function(run.test), (_file(run), run.reached[file])
            seen.update([name, way])
            ranked.append((worth / seen[name] ** 0.5 / seen[way] ** 0.75, run))
        return [run for _, run in sorted(ranked, reverse=True)]
