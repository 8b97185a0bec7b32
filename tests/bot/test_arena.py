import json
import sys

import pytest

from bot.cli import main
from engine.ai.alertness import AWAKE, SHARP, SLEEPY
from engine.ai.players import PLAYERS
from engine.arena import play_games
from engine.presets import PRESETS
from engine.rules import Terms


@pytest.fixture
def arena(monkeypatch, capsys):
    def run(words):
        monkeypatch.setattr(sys, "argv", ["crazy8", "arena", *words.split()])
        with pytest.raises(SystemExit) as stopped:
            main()
        printed = capsys.readouterr()
        return stopped.value.code, printed.out + printed.err

    return run


def test_json_lists_the_players_in_order_and_the_same_seed_repeats(arena):
    status, printed = arena("--players Random,normal --deals 300 --seed 4 --json")
    result = json.loads(printed)
    random, normal = result["players"]
    assert (status, random["name"], normal["name"]) == (0, "random", "normal")
    assert 0.85 < normal["low"] < normal["win_rate"] < normal["high"] <= 1
    assert result["moves_per_deal"] > 14
    assert arena("--players random,normal --deals 300 --seed 4 --json") == (0, printed)
    assert arena("--players random,normal --deals 300 --seed 5 --json") != (0, printed)


def test_matches_with_house_rules_print_a_table(arena):
    status, printed = arena("--matches 10 --power-cards --twos-stack --draw-limit None --target 50")
    assert status == 0
    assert "match wins" in printed
    assert printed.count("% to ") == 4


@pytest.mark.parametrize("name", PRESETS)
def test_each_preset_is_played_by_its_own_rules(arena, name):
    status, printed = arena(f"--rules {name.upper()} --players normal,easy --deals 4 --json")
    players = [PLAYERS["normal"], PLAYERS["easy"]]
    tally = play_games(Terms(PRESETS[name], 2), players, 1, range(4), [AWAKE, SLEEPY])
    assert (status, json.loads(printed)["moves_per_deal"]) == (0, tally.moves / 4)


@pytest.mark.parametrize("flag", ["--twos-stack", "--draw-limit 3"])
def test_a_house_rule_changes_a_preset(arena, flag):
    words = "--rules huit-americain --players normal,easy --deals 8 --json"
    (status, plain), (changed_status, changed) = arena(words), arena(f"{words} {flag}")
    assert status == changed_status == 0
    assert plain != changed


def test_the_expert_itself_plays_under_a_familys_rules(arena):
    status, printed = arena("--rules switch --players expert,easy --deals 4 --json")
    players = [PLAYERS["expert"], PLAYERS["easy"]]
    tally = play_games(Terms(PRESETS["switch"], 2), players, 1, range(4), [SHARP, SLEEPY])
    assert (status, json.loads(printed)["moves_per_deal"]) == (0, tally.moves / 4)


def test_a_player_of_your_own_can_be_plugged_in(arena, tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(
        "from engine.moves import PASS\ndef hasty(view, chance): return view.legal[0]\ndef cheat(*_): return PASS"
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    assert "mine:hasty" in arena("--players mine:hasty,first --deals 4")[1]
    assert "illegal move" in arena("--players mine:cheat,first --deals 4")[0]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--players normal", "2 to 8 names"),
        ("--players normal,nobody", "no player 'nobody'"),
        ("--players normal,no:body", "Cannot load"),
        ("--rules bicycle --power-cards", "Only Classic has power cards"),
        ("--rules pesten --power-cards", "Only Classic has power cards"),
        ("--rules bicycle --draw-limit 3", "--draw-limit needs"),
        ("--rules bicycle --twos-stack", "--twos-stack needs"),
        ("--blocked nobody", "needs --rules bicycle"),
        ("--rules switch --blocked lowest", "needs --rules bicycle"),
        ("--rules countdown --matches 2 --target 50", "rules that score points"),
        ("--rules uno", "huit-americain"),
        ("--twos-stack", "needs --power-cards"),
        ("--target 50", "needs --matches"),
        ("--deals 0", "whole number"),
        ("--deals 5 --matches 5", "not allowed"),
    ],
)
def test_bad_arguments_are_named(arena, words, said):
    status, printed = arena(words)
    assert status != 0
    assert said in f"{status}{printed}"
