import hashlib
import shutil
from importlib import import_module

import pytest
from filelock import FileLock

from tests.wire.process import ROOT

_MACHINE_CODE = ROOT / ".numba_cache"


@pytest.fixture(scope="session")
def _kept_machine_code():
    """Compiling takes most of a minute. Numba's own cache would miss a change in a function of another file."""
    numba = pytest.importorskip("numba", reason="training is an extra: pip install '.[train]'")
    sources = b"".join(path.read_bytes() for path in sorted((ROOT / "engine").rglob("*.py")))
    (folder := _MACHINE_CODE / hashlib.sha256(sources).hexdigest()[:16]).mkdir(parents=True, exist_ok=True)
    for stale in set(_MACHINE_CODE.iterdir()) - {folder}:
        shutil.rmtree(stale, ignore_errors=True)
    numba.config.CACHE_DIR = str(folder)
    for name in ("simulator", "scripted", "choices", "episodes", "experience"):
        for function in vars(import_module(f"engine.ai.training.{name}")).values():
            if numba.extending.is_jitted(function):
                function.enable_caching()
    return folder


@pytest.fixture
def compiled_simulator(_kept_machine_code):
    # Two workers must not write Numba's index at once.
    with FileLock(_kept_machine_code / "lock"):
        yield
