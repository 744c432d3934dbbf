# Every target sets up its own environment in .venv first.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run demo test sweeps lint words sheet bench

run: .venv/.demo
	@exec $(BIN)/aces-up run --or-demo

demo: .venv/.demo
	@exec $(BIN)/aces-up demo

test: .venv/.dev
	$(BIN)/python -m pytest -n auto --dist worksteal -m "not sweep"

sweeps: .venv/.dev
	$(BIN)/python -m pytest -n auto --dist worksteal -m sweep

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

words: .venv/.dev
	$(BIN)/python -m scripts.words $(ARGS)

sheet: .venv/.dev
	$(BIN)/python -m scripts.sheet build/sheet.png $(ARGS)

bench: .venv/.dev
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name it like this: make PYTHON=python3.11 run")'
	$(PYTHON) -m venv .venv

.venv/.demo .venv/.dev: .venv/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@
