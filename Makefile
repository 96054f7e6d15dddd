PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
# The tests start hundreds of processes, and without bytecode each would compile the product again.
PYTEST := env -u PYTHONDONTWRITEBYTECODE $(BIN)/pytest --numprocesses auto --dist worksteal

.PHONY: demo test test-all lint servers servers-stop

demo: $(VENV)/.product
	$(BIN)/matome demo

test: $(VENV)/.dev
	$(PYTEST) -m "not full" $(ARGS)

# Tests that need a server or a browser are skipped, and listed, where there is none.
test-all: $(VENV)/.dev
	set -a; if [ -f .servers/env ]; then . ./.servers/env; fi; $(PYTEST) $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

servers:
	scripts/servers.sh start

servers-stop:
	scripts/servers.sh stop

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.product: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[dev]'
	touch $@ $(VENV)/.product
