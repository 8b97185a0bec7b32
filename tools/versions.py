"""Runs the tests at both ends of what pyproject.toml claims: python -m tools.versions [oldest|newest] [PYTEST ...]

An interpreter that is not on PATH as python3.N is fetched from conda-forge with micromamba.
"""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
HOME = ROOT / ".venv" / "versions"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PYTHONS = [line.rpartition(" ")[2] for line in PROJECT["classifiers"] if "Python :: 3." in line]


def run(*command):
    if status := subprocess.run(command, cwd=ROOT, check=False).returncode:
        sys.exit(f"Failed with {status}: {' '.join(map(str, command))}")


def interpreter(version):
    if found := shutil.which(f"python{version}"):
        return found
    prefix = HOME / f"python{version}"
    if not prefix.exists():
        if not shutil.which("micromamba"):
            sys.exit(f"Put python{version} or micromamba on PATH.")
        run("micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge", f"python={version}")
    return prefix / "bin" / "python"


def lowest_versions():
    """Constraints that hold each direct dependency at its lower bound."""
    bounds = [re.match(r"([\w.-]+)>=([\d.]+)", line).groups() for line in PROJECT["dependencies"]]
    path = HOME / "lowest.txt"
    path.write_text("".join(f"{name}=={version}\n" for name, version in bounds), encoding="utf-8")
    return path


def test(end, pytest_arguments):
    HOME.mkdir(parents=True, exist_ok=True)
    version, constraints = (
        (PYTHONS[0], lowest_versions()) if end == "oldest" else (PYTHONS[-1], "constraints.txt")
    )
    print(f"The {end}: Python {version} with {constraints}", flush=True)
    run(interpreter(version), "-m", "venv", "--clear", HOME / end)
    python = HOME / end / "bin" / "python"
    run(python, "-m", "pip", "install", "-qq", "-c", constraints, "-e", ".[dev]")
    run(python, "-m", "pytest", "-q", *(pytest_arguments or ("-n", "auto", "--dist", "worksteal")))


if __name__ == "__main__":
    ENDS, arguments = ("oldest", "newest"), sys.argv[1:]
    for each in [arguments.pop(0)] if arguments and arguments[0] in ENDS else ENDS:
        test(each, arguments)
