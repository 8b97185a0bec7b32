"""`crazy8 train`: learn the expert's weights from scratch, or carry on from a checkpoint."""

import sys
from argparse import ArgumentParser, Namespace
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from importlib.util import find_spec
from multiprocessing import active_children, get_context
from os import times
from pathlib import Path

from tqdm import tqdm

from bot.cli import signals
from bot.cli.arguments import whole_number
from bot.runtime.paths import typed_path
from bot.runtime.setup_error import SetupError
from engine.ai.expert import Speciality
from engine.ai.training.plan import BATCH_DEALS, BATCHES, PRECISIONS, CheckpointError, Plan

INTERRUPTED = 130
MOST_WORKERS = 61
MOST_BATCHES = 1_000_000
MOST_DEALS = 10_000


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--out",
        type=typed_path,
        default="trained",
        help="folder for the weights and checkpoints; a run found there is resumed (default: %(default)s)",
    )
    parser.add_argument("--only", type=Speciality, choices=list(Speciality), help="train just one network")
    parser.add_argument("--seed", type=whole_number(0, 2**63 - 1), default=0, help="default: %(default)s")
    parser.add_argument(
        "--batches",
        type=whole_number(1, MOST_BATCHES),
        help="batches a network (default: as for the shipped ones)",
    )
    parser.add_argument(
        "--batch-deals",
        type=whole_number(1, MOST_DEALS),
        default=BATCH_DEALS,
        help="deals played side by side in a batch (default: %(default)s)",
    )
    parser.add_argument(
        "--workers",
        type=whole_number(1, MOST_WORKERS),
        default=len(Speciality),
        help="networks to train at once, which does not affect the result (default: %(default)s)",
    )
    parser.add_argument(
        "--precision",
        choices=PRECISIONS,
        default=PRECISIONS[0],
        help="float32 is faster on a processor with no bfloat16 instructions (default: %(default)s)",
    )


def run(arguments: Namespace) -> int:
    if not (find_spec("numba") and find_spec("torch")):
        raise SetupError(
            'Training needs Numba and PyTorch. In the project\'s folder, run: pip install ".[train]"'
        )
    plans = [
        Plan(
            speciality,
            arguments.seed,
            arguments.batches or BATCHES[speciality],
            arguments.batch_deals,
            arguments.precision,
        )
        for speciality in ([arguments.only] if arguments.only else Speciality)
    ]
    started = times()
    try:
        arguments.out.mkdir(parents=True, exist_ok=True)
        _train_all(plans, arguments.out, min(arguments.workers, len(plans)))
    except (CheckpointError, OSError) as error:
        print(f"Cannot train: {error}", file=sys.stderr)
        return 1
    except (BrokenProcessPool, MemoryError):
        print("A worker was stopped or ran out of memory. Run the same command to resume.", file=sys.stderr)
        return 1
    except (KeyboardInterrupt, signals.Stopped):
        print("Stopped. Run the same command to resume.", file=sys.stderr)
        return INTERRUPTED
    *cpu, wall = (after - before for before, after in zip(started, times(), strict=True))
    print(
        f"Wrote the weights to {arguments.out} after {wall / 60:.1f} minutes, using {sum(cpu) / 60:.1f} minutes of CPU."
    )
    return 0


def _train_all(plans: list[Plan], out: Path, workers: int) -> None:
    if workers == 1:
        for plan in plans:
            _train(out, 0, plan)
        return
    with ProcessPoolExecutor(workers, get_context("spawn"), initializer=signals.end_at_once) as pool:
        try:
            for done in as_completed(pool.submit(_train, out, *each) for each in enumerate(plans)):
                done.result()
        except BaseException:
            for worker in active_children():
                worker.terminate()
            raise


def _train(out: Path, line: int, plan: Plan) -> None:
    # Imported here, so that --help and a missing extra are answered at once.
    from engine.ai.training.loop import train

    batches = train(plan, out)
    first, _ = next(batches, (plan.batches, 0.0))
    with tqdm(desc=plan.speciality, total=plan.batches, initial=first, unit="batch", position=line) as bar:
        for _, error in batches:
            bar.set_postfix(error=f"{error:.4f}", refresh=False)
            bar.update()
