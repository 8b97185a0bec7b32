"""Which statements each test runs, and what it costs.

Every statement of a copy of the source first sets a byte in a mapped file. That is far quicker than tracing, and
counts what a test's child processes run too.
"""

import ast
import os
import time
from pathlib import Path
from typing import NamedTuple

import pytest

_FLAGS = "reached.bin"
_OPEN_FLAGS = """
with open({path!r}, "r+b") as _flags:
    _reached = __import__("mmap").mmap(_flags.fileno(), 0)
"""


class Statement(NamedTuple):
    path: str
    first_line: int
    last_line: int


class Run(NamedTuple):
    test: str
    seconds: float
    # One byte for each statement.
    reached: bytes


class Reach(NamedTuple):
    statements: list[Statement]
    on_import: bytes
    runs: list[Run]


def cpu_seconds():
    """Of this process and its finished children, so that a busy machine changes no verdict."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


class _Flagging(ast.NodeTransformer):
    def __init__(self, path, statements):
        self._path, self._statements, self._depth = path, statements, 0

    def visit(self, node):
        inside, opens = self._depth > 0, isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        self._depth += opens
        self.generic_visit(node)
        self._depth -= opens
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if not inside or not isinstance(node, ast.stmt) or is_docstring:
            return node
        self._statements.append(Statement(self._path, node.lineno, node.end_lineno))
        return [*ast.parse(f"_reached[{len(self._statements) - 1}] = 1").body, node]


def _flagged(path, statements):
    tree = _Flagging(str(path), statements).visit(ast.parse(path.read_text(encoding="utf-8")))
    after_preamble = next(
        (
            place
            for place, node in enumerate(tree.body)
            if not isinstance(node, ast.Expr | ast.Import | ast.ImportFrom)
        ),
        len(tree.body),
    )
    tree.body[after_preamble:after_preamble] = ast.parse(
        _OPEN_FLAGS.format(path=str(Path(_FLAGS).resolve()))
    ).body
    return ast.unparse(tree)


class _Recorder:
    """A pytest plugin. A test that fails with no mutant is left out, since it would seem to kill them all."""

    def __init__(self, size):
        self._size, self._failed, self.runs, self.on_import = size, set(), [], bytes(size)
        Path(_FLAGS).write_bytes(bytes(size))

    def _take_flags(self):
        with Path(_FLAGS).open("r+b") as file:
            flags = file.read()
            file.seek(0)
            file.write(bytes(self._size))
        return flags

    def pytest_collection_finish(self):
        self.on_import = self._take_flags()

    def pytest_runtest_logreport(self, report):
        if not report.passed:
            self._failed.add(report.nodeid)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        began = cpu_seconds()
        done = yield
        run = Run(item.nodeid, cpu_seconds() - began, self._take_flags())
        if item.nodeid not in self._failed:
            self.runs.append(run)
        return done


def record(paths, pytest_arguments):
    """Imports the project, so it needs a process of its own."""
    sources, statements = {path: path.read_bytes() for path in paths}, []
    try:
        for path in paths:
            path.write_text(_flagged(path, statements), encoding="utf-8")
        recorder = _Recorder(len(statements))
        pytest.main(["-q", "--tb=line", *pytest_arguments], plugins=[recorder])
    finally:
        for path, source in sources.items():
            path.write_bytes(source)
    return Reach(statements, recorder.on_import, recorder.runs)
