"""`crazy8 train`, at a size that takes seconds."""

from argparse import ArgumentParser
from importlib.util import find_spec

import numpy as np
import pytest

from bot.cli import train as command
from bot.runtime.setup_error import SetupError
from engine.ai.expert import Speciality, shipped_network, speciality_for
from engine.ai.network import as_bytes, from_arrays, read_arrays
from engine.ai.sight import rows
from engine.ai.training.plan import PRECISIONS, Plan
from engine.presets import PRESETS
from engine.random_rules import held_out_rules
from tests.engine.endings import on_turn, whole

EXTRA = "training is an extra: pip install '.[train]'"
PLAN = Plan(Speciality.GROUP, seed=0, batches=7, batch_deals=8, precision="float32")


def training(module):
    """A module of `engine.ai.training`. The test is skipped if that needs a library that is not installed."""
    return pytest.importorskip(f"engine.ai.training.{module}", reason=EXTRA, exc_type=ModuleNotFoundError)


@pytest.fixture
def torch():
    pytest.importorskip("numba", reason=EXTRA)
    torch = pytest.importorskip("torch", reason=EXTRA)
    torch.set_num_threads(1)
    return torch


@pytest.fixture
def small_network(monkeypatch):
    monkeypatch.setattr(training("learner"), "HIDDEN_LAYERS", (64, 32, 32))


def train(out, *options):
    parser = ArgumentParser()
    command.add_arguments(parser)
    small = ["--only", "group", "--batches", "7", "--batch-deals", "8", "--precision", "float32"]
    return command.run(parser.parse_args(["--out", str(out), *small, *options]))


def same_weights(first, second):
    arrays = (read_arrays(out / "group.npz") for out in (first, second))
    return all(np.array_equal(*pair) for pair in zip(*arrays, strict=True))


@pytest.mark.usefixtures("torch", "compiled_simulator", "small_network")
@pytest.mark.parametrize("precision", PRECISIONS)
def test_a_seed_gives_the_same_weights_however_the_run_is_stopped(tmp_path, monkeypatch, capsys, precision):
    loop, options = training("loop"), ("--precision", precision)
    monkeypatch.setattr(loop, "BATCHES_A_CHECKPOINT", 4)
    monkeypatch.setattr(training("courses"), "_RANDOM_SETS", 20)
    unbroken, resumed, other = (tmp_path / name for name in ("unbroken", "resumed", "other"))
    assert train(unbroken, *options) == train(other, *options, "--seed", "1") == 0
    real, batches = loop.train, []

    def stopped_once(plan, out):
        for done, error in real(plan, out):
            batches.append(done)
            if len(batches) == 6:
                raise KeyboardInterrupt
            yield done, error

    monkeypatch.setattr(loop, "train", stopped_once)
    assert train(resumed, *options) == command.INTERRUPTED
    assert "Run the same command to resume" in capsys.readouterr().err
    assert [path.name for path in resumed.iterdir()] == ["group.checkpoint"]
    assert train(resumed, *options) == 0
    assert same_weights(unbroken, resumed)
    assert not same_weights(unbroken, other)

    (resumed / "group.npz").unlink()
    assert train(resumed, *options) == 0
    assert same_weights(unbroken, resumed)
    assert batches == [1, 2, 3, 4, 5, 6, 5, 6, 7]


@pytest.mark.usefixtures("torch", "compiled_simulator", "small_network")
def test_a_short_run_learns_that_few_cards_are_better_than_many(tmp_path, monkeypatch):
    monkeypatch.setattr(training("courses"), "_RANDOM_SETS", 20)
    # The real rates suit a run of hours.
    monkeypatch.setattr(training("learner"), "MATRIX_RATE", 0.01)
    monkeypatch.setattr(training("learner"), "OTHER_RATE", 0.002)
    assert train(tmp_path, "--only", "duel", "--batches", "60", "--batch-deals", "64") == 0
    network = from_arrays(read_arrays(tmp_path / "duel.npz"))

    def worth(hands):
        view = on_turn(whole(hands, "QC", target=100))
        return network.estimates(as_bytes(rows(view, view.legal)))[0, 0]

    assert worth(["4C 8D", "3S 5S 6H 7H 9D JD KS"]) > worth(["4C 5S 6H 7H 9D JD KS", "3S"]) + 0.2


@pytest.mark.usefixtures("torch", "compiled_simulator")
def test_it_makes_a_network_of_the_shape_that_ships(tmp_path, monkeypatch):
    monkeypatch.setattr(training("courses"), "_RANDOM_SETS", 20)
    assert train(tmp_path, "--only", "duel", "--batches", "1") == 0
    shipped = shipped_network(Speciality.DUEL).arrays()
    assert [each.shape for each in read_arrays(tmp_path / "duel.npz")] == [each.shape for each in shipped]


@pytest.mark.parametrize("missing", ["numba", "torch"])
def test_without_the_extra_it_says_what_to_install(tmp_path, monkeypatch, missing):
    monkeypatch.setattr(command, "find_spec", lambda name: None if name == missing else find_spec("numpy"))
    with pytest.raises(SetupError, match=r'pip install "\.\[train\]"'):
        train(tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "option", ["--batches=0", "--batch-deals=x", "--seed=-1", "--workers=0", "--only=all"]
)
def test_a_senseless_option_is_refused(tmp_path, capsys, option):
    with pytest.raises(SystemExit):
        train(tmp_path, option)
    assert f"argument {option.split('=')[0]}" in capsys.readouterr().err


@pytest.mark.usefixtures("torch")
def test_a_bad_destination_is_refused_before_training(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert train(tmp_path / "file") == 1
    assert "Cannot train" in capsys.readouterr().err


@pytest.fixture
def checkpoint(tmp_path, torch):
    path, saving = tmp_path / "group.checkpoint", training("checkpoint")
    saving.save_checkpoint(path, saving.Checkpoint(PLAN, 4, [], torch.zeros(1000)))
    return path


@pytest.mark.parametrize(
    "damage",
    [
        lambda saved: b"",
        lambda saved: b"not a checkpoint",
        lambda saved: saved[:100],
        lambda saved: saved[:-100],
    ],
    ids=["empty", "text", "only the start", "cut short"],
)
def test_a_damaged_checkpoint_is_refused_and_left_alone(checkpoint, capsys, damage):
    checkpoint.write_bytes(content := damage(checkpoint.read_bytes()))
    assert train(checkpoint.parent) == 1
    assert "is not a training checkpoint" in capsys.readouterr().err
    assert checkpoint.read_bytes() == content


@pytest.mark.parametrize("option", ["--seed=1", "--batches=8", "--batch-deals=9", "--precision=bfloat16"])
def test_another_runs_checkpoint_is_refused_and_left_alone(checkpoint, capsys, option):
    content = checkpoint.read_bytes()
    assert train(checkpoint.parent, option) == 1
    assert "a run with --seed 0 --batches 7 --batch-deals 8 --precision float32" in capsys.readouterr().err
    assert checkpoint.read_bytes() == content


@pytest.mark.parametrize("speciality", Speciality)
def test_a_network_trains_at_its_own_tables_with_every_preset_and_no_held_out_rules(speciality):
    courses = training("courses")
    tables = [table for lesson in courses.COURSES[speciality].lessons for table in courses.tables_of(lesson)]
    rule_sets = {rules for rules, _ in tables}
    assert {speciality_for(seats) for _, seats in tables} == {speciality}
    assert rule_sets.issuperset(PRESETS.values())
    assert rule_sets.isdisjoint(held_out_rules())
    assert len(set(held_out_rules())) == 20


@pytest.mark.usefixtures("small_network")
@pytest.mark.parametrize(("precision", "tolerance"), [("float32", 1e-4), ("bfloat16", 0.03)])
def test_what_is_learned_carries_over_to_the_network_that_plays(torch, precision, tolerance):
    inputs = np.random.default_rng(0).integers(0, [2, 100] * 4, (384, 8), np.uint8)
    wanted = np.stack([inputs[:, 0] - inputs[:, 1] / 100, inputs[:, 3] / 100], axis=1).astype(np.float32)
    made = training("experience").Experience(inputs, wanted, None, np.array([len(inputs)]))
    torch.manual_seed(0)
    learner = training("learner").Learner(inputs, getattr(torch, precision))
    errors = [learner.learn(made, 15 * (1 - step / 25)) for step in range(25)]
    estimates = learner.for_play().estimates(inputs)
    assert np.abs(estimates - learner.estimates(inputs, len(inputs))).max() < tolerance
    assert errors[-1] < errors[0] / 5
    assert (np.square(estimates - wanted).mean(axis=0) < wanted.var(axis=0) / 5).all()
