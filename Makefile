PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

.PHONY: run test proofs check bench lock

run: $(BIN)/tiltyard $(if $(DATABASE_URL),.venv/postgres)
	$(BIN)/tiltyard serve --port $(PORT)

# Some images turn Python's bytecode cache off, and then every worker and server compiles afresh.
test proofs bench: export PYTHONDONTWRITEBYTECODE :=
PYTEST := $(BIN)/pytest --numprocesses=auto --dist=worksteal

test: .venv/developing
	$(PYTEST)

# The slow tests: sweeps, browser journeys, installs, crashes and real servers.
# Some need DATABASE_URL.
proofs: .venv/developing
	$(PYTEST) -m proof

bench: .venv/developing
	$(BIN)/python -m benchmarks $(PARTS)

check: .venv/developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings=tests.settings

# Needs uv. Run it after changing the dependencies in pyproject.toml.
LOCK := uv pip compile --quiet --universal --python-version=3.11 --no-header --no-annotate
lock:
	$(LOCK) pyproject.toml -o requirements/serving.txt
	$(LOCK) pyproject.toml --extra=postgres -c requirements/serving.txt -o requirements/postgres.txt
	$(LOCK) pyproject.toml --all-extras --group=dev -c requirements/postgres.txt -o requirements/developing.txt

# Fails with the second argument as advice, if the first is too old a Python.
new_enough = $(1) -c 'import sys; sys.version_info >= (3, 11) or sys.exit( \
	"Tiltyard needs Python 3.11 or later, and $(1) is %d.%d. $(2)" % sys.version_info[:2])'

$(BIN)/pip:
	@$(call new_enough,$(PYTHON),Name another: make run PYTHON=python3.13)
	$(PYTHON) -m venv --clear .venv

$(BIN)/tiltyard: .venv/serving
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

.venv/serving .venv/postgres .venv/developing: .venv/%: requirements/%.txt | $(BIN)/pip
	@$(call new_enough,$(BIN)/python,Delete the .venv folder and try again.)
	$(BIN)/pip install --quiet --requirement $<
	touch $@
