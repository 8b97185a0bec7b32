"""Moves a second in random play, beside two other card engines, and the time that the arena takes."""

import subprocess
import sys
import time
from pathlib import Path
from random import Random

import pyspiel
import rlcard

from benchmarks.row import Row
from engine.cards import shuffler
from engine.legality import legal_moves
from engine.match import apply, new_match
from engine.presets import CLASSIC
from engine.rules import Terms

SECONDS, ROUNDS = 1, 3
_CRAZY_EIGHTS = pyspiel.load_game("crazy_eights", {"players": 4})
_UNO = rlcard.make("uno", {"seed": 1})


def _ours(chance):
    shuffle = shuffler(chance)
    match = new_match(Terms(CLASSIC, 4), 0, shuffle)
    while match.deal.outcome is None:
        match, _ = apply(match, chance.choice(legal_moves(match.deal)), shuffle)
    return match.deal.move_count


def _open_spiel(chance):
    """Each card dealt or drawn is a chance node there. Only players' actions count as moves."""
    state, moves = _CRAZY_EIGHTS.new_initial_state(), 0
    while not state.is_terminal():
        moves += not state.is_chance_node()
        state.apply_action(chance.choice(state.legal_actions()))
    return moves


def _rlcard(chance):
    state, _ = _UNO.reset()
    moves = 0
    while not _UNO.is_over():
        state, _ = _UNO.step(chance.choice(list(state["legal_actions"])))
        moves += 1
    return moves


def _rlcard_inside(chance):
    """The game inside the environment, which skips the encoding of observations."""
    state, _ = _UNO.game.init_game()
    moves = 0
    while not _UNO.game.is_over():
        state, _ = _UNO.game.step(chance.choice(state["legal_actions"]))
        moves += 1
    return moves


def _rate(play):
    chance, moves, began = Random(1), 0, time.process_time()
    while (spent := time.process_time() - began) < SECONDS:
        moves += play(chance)
    return moves / spent


async def moves(folder):
    rounds = [[_rate(play) for play in (_ours, _open_spiel, _rlcard, _rlcard_inside)] for _ in range(ROUNDS)]
    ours, open_spiel, uno, inside = map(max, zip(*rounds, strict=True))
    yield Row(
        "Engine moves a second in random play",
        f"{ours:,.0f} ({ours / uno:.1f} times RLCard, {ours / inside:.1f} times its inner game)",
        f"OpenSpiel {open_spiel:,.0f}, RLCard's UNO {uno:,.0f}, its inner game {inside:,.0f}",
    )


async def arena(folder):
    for players, deals in (
        ("normal,first", 1),
        ("normal,first,first,first", 20_000),
        (",".join(["expert"] * 8), 2_000),
    ):
        began = time.monotonic()
        command = [Path(sys.executable).with_name("crazy8"), "arena", "--players", players]
        subprocess.run([*command, "--deals", str(deals), "--json"], check=True, capture_output=True)
        name = "eight experts" if "expert" in players else players
        yield Row(f"`crazy8 arena`, {name}, --deals {deals}", f"{time.monotonic() - began:.1f} s")
