from argparse import ArgumentParser
from random import Random

import numpy as np
import pytest
from engine.ai.training.tables import COURSES, random_match

from bot.cli import train as command
from engine.ai.expert import Speciality, best_move, speciality_for
from engine.ai.network import from_arrays, read_arrays
from engine.ai.training import loop
from engine.ai.training.checkpoint import Plan, read_checkpoint
from engine.ai.training.experience import Experience, gather
from engine.ai.training.learner import gradient, learn, new_learner
from engine.cards import shuffler
from engine.view import seat_view
from tests.engine.arrange import arranged


@pytest.fixture(autouse=True)
def _short_stretches(monkeypatch):
    monkeypatch.setattr(loop, "STRETCH", 4)


def train(out, *options):
    parser = ArgumentParser()
    command.add_arguments(parser)
    small = ["--only", "group", "--batches", "7", "--batch-deals", "3", "--workers", "1"]
    return command.run(parser.parse_args(["--out", str(out), *small, *options]))


def weights(out):
    return read_arrays(out / "group.npz")


def same_arrays(first, second):
    return all(np.array_equal(*pair) for pair in zip(weights(first), weights(second), strict=True))


def test_a_seed_gives_the_same_weights_however_the_run_is_stopped_or_shared_out(
    tmp_path, monkeypatch, capsys
):
    whole, resumed, other = (tmp_path / name for name in ("whole", "resumed", "other"))
    assert train(whole, "--workers", "2") == train(other, "--seed", "1") == 0

    def stopped_early(*arguments):
        for progress in loop.train(*arguments):
            if progress.batches == 6:
                raise KeyboardInterrupt
            yield progress

    with monkeypatch.context() as patch:
        patch.setattr(command, "train", stopped_early)
        assert train(resumed) == command.INTERRUPTED
    assert not (resumed / "group.npz").exists()
    assert read_checkpoint(resumed / "group.checkpoint", Plan(Speciality.GROUP, 0, 7, 3))[0] == 4
    assert train(resumed) == 0
    assert same_arrays(whole, resumed)
    assert not same_arrays(whole, other)

    view = seat_view(arranged(["4C 5C", "5S"], "QC", "2D"), 0)
    assert best_move(view, from_arrays(weights(whole))) in view.legal
    assert train(whole, "--seed", "2") == 1
    assert "belongs to a run with --seed 0" in capsys.readouterr().err


@pytest.mark.parametrize("content", [b"", b"not arrays", b"PK\x03\x04 cut short"])
def test_a_damaged_checkpoint_is_refused_and_left_alone(tmp_path, capsys, content):
    checkpoint = tmp_path / "group.checkpoint"
    checkpoint.write_bytes(content)
    assert train(tmp_path) == 1
    assert "is not a training checkpoint" in capsys.readouterr().err
    assert checkpoint.read_bytes() == content


def test_a_bad_destination_is_refused_before_training(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert train(tmp_path / "file") == 1
    assert "Cannot train" in capsys.readouterr().err


@pytest.mark.parametrize("speciality", Speciality)
def test_a_network_trains_only_at_tables_where_it_will_play(speciality):
    chance = Random(0)
    matches = [random_match(COURSES[speciality], chance, shuffler(chance)) for _ in range(200)]
    assert {speciality_for(match.terms) for match in matches} == {speciality}


@pytest.fixture(scope="module")
def experience():
    return gather(None, Speciality.GROUP, seed=0, batch=0, deals=8)


def test_the_gradient_matches_a_finite_difference(experience):
    learner = new_learner(experience, 0)
    network = from_arrays([array.astype(float) for array in learner.network.arrays()])
    inputs = (experience.inputs - learner.centre) / learner.spread
    slopes, error = gradient(network, inputs, experience.targets)
    for array, slope in zip(network.arrays(), slopes, strict=True):
        steepest = np.abs(slope).argmax()
        array.flat[steepest] += 1e-7
        _, nudged = gradient(network, inputs, experience.targets)
        assert (nudged - error) / 2e-7 == pytest.approx(slope.flat[steepest], rel=1e-3)
        error = nudged


def test_what_is_learned_carries_over_to_the_network_that_plays(experience):
    wanted = (experience.inputs[:, -1] + experience.inputs[:, -2]).astype(np.float32)
    learner = new_learner(experience, 0)
    for _ in range(40):
        learner, _ = learn(learner, Experience(experience.inputs, wanted), 0.003)
    worths = learner.for_play().worths(experience.inputs.astype(np.float32))
    assert np.mean((worths - wanted) ** 2) < wanted.var() / 10
