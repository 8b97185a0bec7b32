"""`crazy8 arena`."""

import argparse
import json
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from random import Random
from traceback import extract_tb

from tqdm import tqdm

from bot.cli import signals
from bot.cli.arguments import whole_number
from bot.model.choosing import Choice, chosen
from bot.model.options import OPTIONS, Length, Options, in_force, terms_of
from bot.runtime.setup_error import SetupError
from engine.ai.alertness import alertness_of
from engine.ai.players import PLAYERS, Player
from engine.arena import Tally, confidence_interval, play_games
from engine.moves import Move
from engine.presets import PRESETS
from engine.rules import MAX_SEATS, MIN_SEATS, TARGETS, Blocked, Terms
from engine.view import SeatView

MOST_GAMES = 100_000_000
_BATCHES = 200
_DRAW_LIMITS = {str(limit).lower(): limit for limit in OPTIONS["draw_limit"].values}
# What is said when each means nothing beside the others. They are applied in this order.
_FLAGS = {
    "power_cards": "Only Classic has power cards. Drop --power-cards, or use --rules classic.",
    "stacking": "--twos-stack needs --power-cards with Classic, or a sister game.",
    "draw_limit": "--draw-limit needs --rules classic or a sister game.",
    "blocked": "--blocked needs --rules bicycle.",
    "target": "--target needs --matches, and rules that score points.",
}


def _word(text: str) -> str:
    return text.strip().lower()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--rules", type=_word, choices=list(PRESETS), default="classic")
    add(
        "--players",
        default="normal,first,first,first",
        help=f"{', '.join(PLAYERS)} or module:function, by commas",
    )
    length = parser.add_mutually_exclusive_group()
    length.add_argument(
        "--deals",
        type=whole_number(1, MOST_GAMES),
        default=2000,
        metavar="N",
        help="single deals (default: 2000)",
    )
    length.add_argument(
        "--matches", type=whole_number(1, MOST_GAMES), metavar="N", help="matches to the target score"
    )
    add("--seed", type=int, default=1)
    add("--power-cards", action="store_true", default=None)
    add("--twos-stack", dest="stacking", action="store_true", default=None)
    add("--draw-limit", type=_word, choices=_DRAW_LIMITS)
    add(
        "--blocked",
        type=_word,
        choices=[str(rule) for rule in Blocked],
        help="who wins a blocked Bicycle deal",
    )
    add("--target", type=int, choices=TARGETS)
    add("--json", action="store_true", help="print the result as JSON")


def run(arguments: argparse.Namespace) -> int:
    names = [name.strip() if ":" in name else _word(name) for name in arguments.players.split(",")]
    if not MIN_SEATS <= len(names) <= MAX_SEATS:
        raise SetupError(f"--players needs {MIN_SEATS} to {MAX_SEATS} names, separated by commas.")
    for name in names:
        _player(name)
    terms = _terms(arguments, len(names))
    unit = "deal" if terms.single_deal else "match"
    tally = _play(terms, names, arguments.seed, arguments.matches or arguments.deals, unit)
    rates = [(wins / tally.games, *confidence_interval(wins, tally.games)) for wins in tally.wins]
    moves_per_deal = tally.moves / tally.deals
    if arguments.json:
        players = [
            {"name": name, "win_rate": rate, "low": low, "high": high}
            for name, (rate, low, high) in zip(names, rates, strict=True)
        ]
        print(json.dumps({"players": players, "moves_per_deal": moves_per_deal}))
        return 0
    width = max(map(len, [*names, "player"]))
    print(f"{'player':<{width}}  {unit + ' wins':>10}  95% interval")
    for name, (rate, low, high) in zip(names, rates, strict=True):
        print(f"{name:<{width}}  {rate:>10.1%}  {low:.1%} to {high:.1%}")
    print(
        f"\n{tally.deals:,} deals, {moves_per_deal:.1f} moves per deal, {tally.blocked / tally.deals:.1%} blocked"
    )
    return 0


def _terms(arguments: argparse.Namespace, seats: int) -> Terms:
    length = Length.SINGLE if arguments.matches is None else Length.MATCH
    given = {name: vars(arguments)[name] for name in _FLAGS if vars(arguments)[name] is not None}
    if arguments.draw_limit:
        given["draw_limit"] = _DRAW_LIMITS[arguments.draw_limit]
    if arguments.blocked:
        given["blocked"] = Blocked(arguments.blocked)
    options = Options(rules=arguments.rules, seats=seats, length=length)
    for name, value in given.items():
        if name not in in_force(options):
            raise SetupError(_FLAGS[name])
        options = chosen(options, Choice(name, value))
    return terms_of(options)


def _player(name: str) -> Player:
    if name in PLAYERS:
        return PLAYERS[name]
    if ":" not in name:
        raise SetupError(
            f"There is no player {name!r}. Choose from {', '.join(PLAYERS)}, or give module:function."
        )
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        player: Player = resolve_name(name)
    # Importing it runs somebody's code, which can fail in any way.
    except (Exception, SystemExit) as error:
        raise SetupError(f"Cannot load the player {name!r}: {type(error).__name__}: {error}") from None
    if not callable(player):
        raise SetupError(f"The player {name!r} is not a function. It should take a view and a Random.")
    return partial(_checked_move, name, player)


def _checked_move(name: str, player: Player, view: SeatView, chance: Random) -> Move:
    try:
        move = player(view, chance)
    except (Exception, SystemExit) as error:
        place = extract_tb(error.__traceback__)[-1]
        where = "" if place.filename == __file__ else f" at {place.filename}, line {place.lineno}"
        raise SetupError(f"The player {name!r} failed{where}: {type(error).__name__}: {error}") from None
    if not any(move is legal for legal in view.legal):
        raise SetupError(f"The player {name!r} made an illegal move ({move!r}). Return one of view.legal.")
    return move


def _play_batch(terms: Terms, names: list[str], seed: int, games: range) -> Tally:
    return play_games(terms, [_player(name) for name in names], seed, games, list(map(alertness_of, names)))


def _play(terms: Terms, names: list[str], seed: int, games: int, unit: str) -> Tally:
    size = min(-(-games // _BATCHES), 500)
    batches = [range(start, min(start + size, games)) for start in range(0, games, size)]
    total = Tally((0,) * len(names))
    pool = ProcessPoolExecutor(min(os.cpu_count() or 1, len(batches)), initializer=signals.end_at_once)
    try:
        with tqdm(total=games, unit=unit, leave=False, disable=None) as progress:
            # Not `map`, which cancels from this thread and so races the pool when its workers are killed too.
            for played in [pool.submit(_play_batch, terms, names, seed, batch) for batch in batches]:
                tally = played.result()
                total += tally
                progress.update(tally.games)
    except BrokenProcessPool:
        raise SetupError("A process that was playing games was stopped.") from None
    finally:
        # Only the batches in play are waited for.
        pool.shutdown(cancel_futures=True)
    return total
