# Every target sets up its own environment in .venv first.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable
HAS_NO_TOKEN := import sys, bot.config as c; sys.exit(bool(c.load_settings().token or c.misplaced_token()))

.PHONY: run demo test sweeps lint words sheet bench

# The simulator is installed only if there is no token. `aces-up run` reports any bad setting.
run: .venv/.bot
	@if $(BIN)/python -c '$(HAS_NO_TOKEN)' 2>/dev/null; then $(MAKE) --silent .venv/.demo; fi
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
	$(BIN)/python -m scripts.vocabularies $(ARGS)
	$(BIN)/python -m scripts.words $(ARGS)

sheet: .venv/.dev
	$(BIN)/python -m scripts.sheet build/sheet.png $(ARGS)

bench: .venv/.dev
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name it like this: make PYTHON=python3.11 run")'
	$(PYTHON) -m venv .venv

.venv/.bot: pyproject.toml | $(BIN)/pip
	$(INSTALL) .
	@touch $@

.venv/.demo: pyproject.toml | $(BIN)/pip
	@echo "Installing the demo's simulator..." >&2
	@$(INSTALL) ".[demo]" || { \
	  echo "The demo could not be installed on $$($(BIN)/python --version): pip's reason is above."; \
	  echo "Unless that is the network, use Python 3.14: delete .venv, then make PYTHON=python3.14 demo"; \
	  echo "The bot itself needs no demo: put a token in .env, then make run"; exit 1; } >&2
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(INSTALL) ".[dev]"
	@touch $@
