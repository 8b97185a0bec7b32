PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo run test lint pytest soak mutants bench screenshots catalogue constraints versions

demo: .venv/with-demo
	$(BIN)/crazy8 demo

run: .venv/with-bot
	$(BIN)/crazy8 run

test: .venv/with-dev
	@$(MAKE) --no-print-directory -j2 lint pytest

lint: .venv/with-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/hadolint Dockerfile

# Without cached bytecode, each of the many processes that the tests start would compile the project again.
# The workers fill the cores, so NumPy gets no threads of its own.
pytest: .venv/with-dev
	PYTHONDONTWRITEBYTECODE= OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -n auto --dist worksteal

soak: .venv/with-dev
	$(BIN)/python -m tools.soak

mutants: .venv/with-mutants
	$(BIN)/python -m tools.mutants

bench: .venv/with-bench
	$(BIN)/python -m benchmarks

screenshots: .venv/with-dev
	$(BIN)/python -m tools.screenshots

# Adds new texts to every language's file, and drops those that are gone. LOCALE=it starts a new file.
catalogue: .venv/with-dev
	$(BIN)/python -m tools.catalogue $(LOCALE)

# Runs the tests on the oldest Python with the lowest dependencies, and on the newest with the pinned ones.
versions:
	$(PYTHON) -m tools.versions

# Pins the newest versions that work together.
constraints:
	$(PYTHON) -m venv --clear .venv/fresh
	.venv/fresh/bin/pip install --quiet ".[dev,train]"
	.venv/fresh/bin/pip list --format=freeze --exclude crazy8 --exclude pip --exclude setuptools | cut -d+ -f1 > constraints.txt
	rm -r .venv/fresh

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed: try make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/with-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e ".$(if $(filter bot,$*),,[$*])"
	@touch $@
