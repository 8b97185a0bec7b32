"""`crazy8 train`: learn the expert's weights from scratch, or carry on from a checkpoint."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from os import times
from pathlib import Path

from tqdm import tqdm

from engine.ai.expert import Speciality
from engine.ai.training.checkpoint import CheckpointError, Plan, read_checkpoint, save_arrays, save_checkpoint
from engine.ai.training.loop import train
from engine.ai.training.tables import COURSES

INTERRUPTED = 130


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("trained"),
        help="folder for the weights and checkpoints; a run found there is resumed (default: %(default)s)",
    )
    parser.add_argument("--only", type=Speciality, choices=list(Speciality), help="train just one network")
    parser.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    parser.add_argument(
        "--batches", type=_positive, help="batches a network (default: as for the shipped ones)"
    )
    parser.add_argument(
        "--batch-deals", type=_positive, default=256, help="deals a batch (default: %(default)s)"
    )
    parser.add_argument(
        "--workers",
        type=_positive,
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
    except KeyboardInterrupt:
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


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)
