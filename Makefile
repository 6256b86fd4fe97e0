# Needs only Python 3.11 or later. Choose one with: make PYTHON=python3.12
PYTHON ?= python3
BIN := .venv/bin
# Three workers keep two cores busy, since some tests wait.
PYTEST := $(BIN)/python -m pytest --numprocesses 3 --dist worksteal
# The tests start Fairdeal a few hundred times, and would compile it each time.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo desk test test-slow lint bench setup

demo: .venv/.setup
	$(BIN)/python grade.py examples/class
	@echo "To open it at the marking desk: make desk"

desk: .venv/.setup
	$(BIN)/python grade.py desk fairdeal-results

test: .venv/.test
	$(PYTEST) -m "not slow"

test-slow: .venv/.test
	$(PYTEST) -m slow

lint: .venv/.test .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# check50 has an environment of its own, so that its requirements cannot clash with ours.
# It is left out if BENCH names only parts that do without it.
NEEDS_CHECK50 := $(if $(filter released shares selfcheck desk scale,$(BENCH)),$(filter dialogues,$(BENCH)),yes)
bench: .venv/.setup $(if $(NEEDS_CHECK50),.venv/check50)
	$(BIN)/python -m benchmarks $(BENCH)

setup: .venv/.setup

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Fairdeal needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.setup: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@ .venv/.setup

.venv/check50: | $(BIN)/python
	$(BIN)/python -m venv $@
	$@/bin/python -m pip install --quiet --disable-pip-version-check check50 || { rm -r $@; false; }
