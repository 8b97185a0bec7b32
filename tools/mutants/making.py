"""The mutants: mutmut's operators, applied also to the constants and decorated code that mutmut itself passes over."""

from pathlib import Path
from random import Random
from typing import NamedTuple

import libcst
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

AREAS = {
    "rules": "engine/*.py",
    "ai": "engine/ai/*.py",
    "model": "bot/model/**/*.py",
    "service": "bot/service/*.py",
}
# Every string is already changed once, by "string.wrap".
_REPEATS = ("string.lower", "string.upper")


class Mutant(NamedTuple):
    name: str
    path: str
    line: int
    source: str

    @property
    def module(self):
        return self.path.removesuffix(".py").replace("/", ".")


def files_of(area):
    return sorted(Path().glob(AREAS[area]))


class _Changes(libcst.CSTVisitor):
    METADATA_DEPENDENCIES = (PositionProvider,)

    def __init__(self):
        self.found = []

    def on_visit(self, node):
        if isinstance(node, libcst.Annotation):
            return False
        for kind, name, operator in mutation_operators:
            if isinstance(node, kind) and name not in _REPEATS:
                self.found += [(self._line(node), node, changed) for changed in operator(node)]
        return True

    def _line(self, node):
        return self.get_metadata(PositionProvider, node).start.line


def sample(area, size, seed):
    """How many mutants there are, and a uniform sample of them. A larger sample begins with the smaller."""
    every = []
    for path in files_of(area):
        parsed, changes = MetadataWrapper(libcst.parse_module(path.read_bytes())), _Changes()
        parsed.visit(changes)
        every += [(path, parsed.module, *change) for change in changes.found]
    Random(f"{area} {seed}").shuffle(every)
    return len(every), [
        Mutant(f"{area}-{number}", str(path), line, module.deep_replace(node, changed).code)
        for number, (path, module, line, node, changed) in enumerate(every[:size], 1)
    ]
