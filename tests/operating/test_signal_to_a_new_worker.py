"""A worker is forked with its parent's handlers, and a signal can come before it has replaced them."""

import signal
import subprocess
import sys

PROGRAM = """
import multiprocessing, signal
from bot.cli import signals

signals.on_stop(signals.raise_stopped)
worker = multiprocessing.get_context("fork").Process(target=signal.raise_signal, args=[signal.SIGTERM])
worker.start()
worker.join()
print(worker.exitcode)
"""


def test_it_ends_at_once_with_no_traceback():
    ran = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, check=True)
    assert (ran.stdout, ran.stderr) == (f"{-signal.SIGTERM}\n", "")
