PYTHON ?= python3
BIN = .venv/bin

.PHONY: book pdf test test-book lint benchmark

book: .venv/installed
	$(BIN)/lexcomp build

pdf: .venv/installed
	$(BIN)/lexcomp build --pdf

# Two test processes, so each keeps to one BLAS thread.
test: .venv/installed-dev
	OMP_NUM_THREADS=1 $(BIN)/pytest -q -n 2 --dist loadfile

test-book: .venv/installed-dev book
	$(BIN)/pytest -q -n 2 --dist loadfile -m "site or install"

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmark: .venv/installed-dev
	$(BIN)/python -m benchmarks

.venv/installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e .
	touch $@

.venv/installed-dev: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e ".[dev]"
	touch .venv/installed $@
