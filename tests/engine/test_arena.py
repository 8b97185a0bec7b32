import pytest

from engine import arena
from engine.ai.normal import normal_player
from engine.ai.simple import first_player, random_player
from engine.arena import Tally, confidence_interval, play_games
from engine.presets import BICYCLE, CLASSIC
from engine.rules import Terms
from tests.engine.arrange import arranged

PAIR = [normal_player, first_player]


def test_tallies_add_field_by_field():
    assert Tally((1, 0), 1, 2, 3, 4) + Tally((0.5, 2), 10, 20, 30, 40) == Tally((1.5, 2), 11, 22, 33, 44)


def test_results_depend_on_the_seed_and_not_on_how_the_games_are_split():
    def tally(seed, *games):
        return play_games(Terms(CLASSIC, 2), PAIR, seed, range(*games))

    assert tally(1, 20) == tally(1, 7) + tally(1, 7, 20) != tally(2, 20)


def test_every_player_moves_first_equally_often():
    openers = []

    def watching(view, chance):
        if view.public.turn_count == view.drawn == 0:
            openers.append(view.seat)
        return first_player(view, chance)

    play_games(Terms(CLASSIC, 3), [watching] * 3, 1, range(6))
    assert sorted(openers) == [0, 0, 1, 1, 2, 2]


def test_a_match_is_one_game_of_several_deals():
    tally = play_games(Terms(CLASSIC, 2, 100), PAIR, 1, range(5))
    assert sum(tally.wins) == tally.games == 5 < tally.deals < tally.moves


def test_a_blocked_bicycle_deal_is_nobodys_win():
    tally = play_games(Terms(BICYCLE, 2), PAIR, 1, range(100))
    assert 0 < tally.blocked == 100 - sum(tally.wins)


def test_a_shared_win_is_split(monkeypatch):
    monkeypatch.setattr(arena, "new_match", lambda *_: arranged(["5H", "5S", "10H 2H"], "KC"))
    tally = play_games(Terms(CLASSIC, 3), [first_player] * 3, 1, range(1))
    assert tally == Tally((0.5, 0.5, 0), games=1, deals=1, blocked=1, moves=3)


def test_a_match_that_never_reaches_its_target_is_stopped(monkeypatch):
    monkeypatch.setattr(arena, "MOST_DEALS", 3)
    tally = play_games(Terms(CLASSIC, 2, 10**6), PAIR, 1, range(1))
    assert (tally.deals, tally.wins) == (3, (0, 0))


def test_wins_are_in_the_players_order_and_normal_far_outplays_random():
    assert play_games(Terms(CLASSIC, 2), [random_player, normal_player], 1, range(200)).wins[1] > 170


@pytest.mark.parametrize(
    ("wins", "games", "interval"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))]
)
def test_the_interval_is_wilsons(wins, games, interval):
    assert confidence_interval(wins, games) == pytest.approx(interval, abs=1e-4)
