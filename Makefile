PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# Installing also compiles the translations.
INPUTS := pyproject.toml constraints.txt $(wildcard armybuilder/locale/*/LC_MESSAGES/*.po)
PRETTIER := npx --yes prettier@3.10.3 --log-level warn
CSS_AND_JS := "armybuilder/site/static/*.{css,js}" templates/service_worker.js

.PHONY: run test test-thorough test-fast faults bench screenshots lint lint-static format messages

# ARGS passes options on: make run ARGS="--port 8080", make test ARGS="-k dice"
run: .venv/installed
	$(BIN)/armybuilder serve --demo $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal -m "not thorough" $(ARGS)

# The browser beyond the builder, hostile text in every field, every role on every route, random campaigns, upgrades.
test-thorough: .venv/installed-dev
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal -m thorough $(ARGS)

# Without the browser, real servers, property tests, and what is marked `slow`: simulations and long scenes.
test-fast: .venv/installed-dev
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal --no-migrations -m "not (slow or thorough or browser or hypothesis)" $(ARGS)

faults: .venv/installed-dev
	$(BIN)/pytest tests/faults $(ARGS)

# ARGS names some of the figures in tests/bench/, or the other database: make bench ARGS="--postgres pricing board"
bench: .venv/installed-dev
	$(BIN)/python -m tests.bench $(ARGS)

# Needs Chromium.
screenshots: .venv/installed-dev
	$(BIN)/python -m tests.screenshots

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --check --lint

# Needs Node.js, as does the next.
lint-static:
	$(PRETTIER) --check $(CSS_AND_JS)

format: .venv/installed-dev
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format .
	$(BIN)/djlint templates --reformat --quiet --warn
	$(PRETTIER) --write $(CSS_AND_JS)

# Needs GNU gettext. To begin a new language: make messages ARGS="--locale de"
messages: .venv/installed-dev
	$(BIN)/armybuilder makemessages $(or $(ARGS),--all) --no-location --no-obsolete --no-wrap --ignore tests --ignore dist

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/installed: $(INPUTS) | $(BIN)/python
	$(PIP) -e .
	@touch $@

.venv/installed-dev: $(INPUTS) | $(BIN)/python
	$(PIP) -e '.[dev,postgres]'
	@touch $@ .venv/installed
