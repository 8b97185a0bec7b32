"""`crazy8 train`: learn the expert's weights from scratch, or carry on from a checkpoint."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from os import times
from pathlib import Path

from tqdm import tqdm

from bot.cli.signals import Stopped
from bot.runtime.paths import typed_path
from engine.ai.expert import Speciality
from engine.ai.training.checkpoint import CheckpointError, Plan, read_checkpoint, save_arrays, save_checkpoint
from engine.ai.training.loop import train
from engine.ai.training.tables import COURSES

INTERRUPTED = 130
# Each worker is a process, and Windows can wait for no more.
MOST_WORKERS = 61
MOST_BATCHES = MOST_DEALS = 1_000_000


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--out",
        type=typed_path,
        default="trained",
        help="folder for the weights and checkpoints; a run found there is resumed (default: %(default)s)",
    )
    parser.add_argument("--only", type=Speciality, choices=list(Speciality), help="train just one network")
    parser.add_argument("--seed", type=partial(_whole, 0, 2**63 - 1), default=0, help="default: %(default)s")
    parser.add_argument(
        "--batches",
        type=partial(_whole, 1, MOST_BATCHES),
        help="batches a network (default: as for the shipped ones)",
    )
    parser.add_argument(
        "--batch-deals",
        type=partial(_whole, 1, MOST_DEALS),
        default=256,
        help="deals a batch (default: %(default)s)",
    )
    parser.add_argument(
        "--workers",
        type=partial(_whole, 1, MOST_WORKERS),
        default=3,
        help="processes, which do not affect the result (default: %(default)s)",
    )


def run(args: Namespace) -> int:
    started = times()
    try:
        args.out.mkdir(parents=True, exist_ok=True)
        for speciality in [args.only] if args.only else Speciality:
            plan = Plan(speciality, args.seed, args.batches or COURSES[speciality].batches, args.batch_deals)
            _train(plan, args.out, args.workers)
    except (CheckpointError, OSError) as error:
        print(f"Cannot train: {error}", file=sys.stderr)
        return 1
    except (BrokenProcessPool, MemoryError):
        print("A worker was stopped or ran out of memory. Run the same command to resume.", file=sys.stderr)
        return 1
    except (KeyboardInterrupt, Stopped):
        print("Stopped. Run the same command to resume.", file=sys.stderr)
        return INTERRUPTED
    *cpu, wall = (after - before for before, after in zip(started, times(), strict=True))
    print(
        f"Wrote the weights to {args.out} after {wall / 60:.1f} minutes, using {sum(cpu) / 60:.1f} minutes of CPU."
    )
    return 0


def _train(plan: Plan, out: Path, workers: int) -> None:
    checkpoint = out / f"{plan.speciality}.checkpoint"
    done, learner = read_checkpoint(checkpoint, plan) if checkpoint.exists() else (0, None)
    deals = plan.batch_deals
    with tqdm(
        desc=plan.speciality, total=plan.batches * deals, initial=done * deals, unit="deal", unit_scale=True
    ) as bar:
        for progress in train(plan, done, learner, workers):
            learner = progress.learner
            bar.set_postfix(error=f"{progress.error:.4f}", refresh=False)
            bar.update(deals)
            if progress.resumable:
                save_checkpoint(checkpoint, plan, progress.batches, learner)
    assert learner is not None
    save_arrays(out / f"{plan.speciality}.npz", learner.for_play().arrays())


def _whole(least: int, most: int, text: str) -> int:
    if not text.isdecimal() or not least <= int(text) <= most:
        raise ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most:,}")
    return int(text)
