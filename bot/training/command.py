"""`crazy8 train`: learn the expert's weights from scratch, or carry on from a checkpoint."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from os import times
from pathlib import Path

from tqdm import tqdm

from bot.training.checkpoint import CheckpointError, Plan, read_checkpoint, save_arrays, save_checkpoint
from bot.training.loop import train

INTERRUPTED = 130


def add_arguments(parser: ArgumentParser) -> None:
    plan = Plan()
    parser.add_argument("--seed", type=int, default=plan.seed, help="default: %(default)s")
    parser.add_argument(
        "--batches",
        type=_positive,
        default=plan.batches,
        help="how many batches to play (default: %(default)s)",
    )
    parser.add_argument(
        "--batch-deals",
        type=_positive,
        default=plan.batch_deals,
        help="deals in a batch (default: %(default)s)",
    )
    parser.add_argument(
        "--out", type=Path, default=Path("weights.npz"), help="where the weights go (default: %(default)s)"
    )
    parser.add_argument(
        "--checkpoint",
        type=Path,
        help="progress is saved here, and resumed if it exists (default: OUT with the suffix .checkpoint)",
    )
    parser.add_argument(
        "--workers",
        type=_positive,
        default=3,
        help="processes; the result is the same (default: %(default)s)",
    )


def run(args: Namespace) -> int:
    plan = Plan(args.seed, args.batches, args.batch_deals)
    checkpoint: Path = args.checkpoint or args.out.parent / f"{args.out.stem}.checkpoint"
    started = times()
    try:
        _check_destinations(args.out, checkpoint)
        _train(plan, args.out, checkpoint, args.workers)
    except (CheckpointError, OSError) as error:
        print(f"Cannot train: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Stopped. Run the same command to resume.", file=sys.stderr)
        return INTERRUPTED
    *cpu, wall = (after - before for before, after in zip(started, times(), strict=True))
    print(f"Wrote {args.out} after {wall / 60:.1f} minutes, using {sum(cpu) / 60:.1f} minutes of CPU.")
    return 0


def _train(plan: Plan, out: Path, checkpoint: Path, workers: int) -> None:
    done, learner = read_checkpoint(checkpoint, plan) if checkpoint.exists() else (0, None)
    deals = plan.batch_deals
    with tqdm(total=plan.batches * deals, initial=done * deals, unit="deal", unit_scale=True) as bar:
        for progress in train(plan, done, learner, workers):
            learner = progress.learner
            bar.set_postfix(error=f"{progress.error:.4f}", refresh=False)
            bar.update(deals)
            if progress.resumable:
                save_checkpoint(checkpoint, plan, progress.batches, learner)
    assert learner is not None
    save_arrays(out, learner.for_play().arrays())


def _check_destinations(out: Path, checkpoint: Path) -> None:
    """Find a bad path now, and not after an hour's work."""
    if out.resolve() == checkpoint.resolve():
        raise CheckpointError("the weights and the checkpoint need different files")
    for path in (out, checkpoint):
        if path.is_dir() or not path.parent.is_dir():
            raise CheckpointError(f"{path} is not a file name in an existing folder")


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)
