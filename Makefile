PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
WEEKLY := .venv-weekly
NOTEBOOKS := $(wildcard chapters/*.ipynb)
# A notebook with no claims script keeps no house rules, and so is not linted.
SECTIONS := $(patsubst tests/claims/%.py,chapters/%.ipynb,$(wildcard tests/claims/*.py))
UNLINTED := $(addprefix --exclude=,$(filter-out $(SECTIONS),$(NOTEBOOKS)))
# The Pythons for which the pins in requirements.txt have wheels.
OLDEST := 11
NEWEST := 14
SUPPORTED := -c 'import sys; sys.exit(not (3, $(OLDEST)) <= sys.version_info[:2] <= (3, $(NEWEST)))'
# Not the one in .venv, which may be the Python that has to be replaced.
OUTER_PYTHON := PATH="$(PATH)" $(PYTHON)
# First on PATH, so that a notebook's kernel is this environment's Python.
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: book quick test weekly regression refresh lab lint bench pdf figures launch site serve always r-nnet

book: .venv/book.done
	$(BIN)/python -m tools.launch .
	rm -rf _build/html _build/.doctrees
	$(BIN)/jupyter-book build . --quiet --warningiserror --keep-going
	@echo "Open $(CURDIR)/_build/html/index.html"

quick: .venv/dev.done
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest -q -n 2 tests/package

# Files run in order of their names, so the slow ones start first and neither worker waits long.
test: .venv/dev.done node_modules/.done
	$(BIN)/python -m tools.browser
	$(BIN)/python -m tools.drivers
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest -q -n 2 --dist loadfile --no-loadscope-reorder

weekly: .venv/dev.done node_modules/.done $(WEEKLY)/.done r-nnet
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest -q -n 2 -m weekly

regression: .venv/dev.done
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest -q -n 2 --dist loadscope \
		-p tools.regression --nbval --nbval-current-env $(NOTEBOOKS)

refresh: .venv/book.done
	$(BIN)/python -m tools.refresh $(NOTEBOOKS)

lab: .venv/book.done
	$(BIN)/jupyter lab chapters

lint: .venv/dev.done node_modules/.done
	$(BIN)/ruff check $(UNLINTED) .
	$(BIN)/ruff format --check $(UNLINTED) .
	$(BIN)/mypy
	npm run --silent lint

bench: site .venv/dev.done node_modules/.done
	$(BIN)/python -m tools.benchmarks

pdf: book .venv/dev.done
	$(BIN)/python -m tools.pdf _build/html _build/nnchap.pdf

figures: .venv/book.done
	$(BIN)/python -m tools.figures

launch: .venv/book.done
	$(BIN)/python -m tools.launch . _build/launch
	.github/launch _build/launch

site: book .venv/dev.done node_modules/.done
	$(BIN)/python -m tools.site _build/html _build/site

serve: site
	$(BIN)/python -m http.server --bind 127.0.0.1 --directory _build/site $(PORT)

# Every target starts here. A sound .venv is left as it is, so nothing is installed again.
.venv/pyvenv.cfg: always
	@test -x $(BIN)/pip && $(BIN)/python $(SUPPORTED) 2>/dev/null && exit; \
	if ! $(OUTER_PYTHON) $(SUPPORTED) 2>/dev/null; then \
		found=$$($(OUTER_PYTHON) --version 2>&1) || found="not a program that runs"; \
		echo "The book needs Python 3.$(OLDEST) to 3.$(NEWEST), and $(PYTHON) is $$found." >&2; \
		echo "Name another, as in: make $(or $(MAKECMDGOALS),book) PYTHON=python3.$(NEWEST)" >&2; \
		exit 1; \
	fi; \
	if test -e .venv; then echo "Replacing .venv, which is incomplete or has the wrong Python."; fi; \
	rm -rf .venv; \
	$(OUTER_PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/book.done: .venv/pyvenv.cfg requirements.txt pyproject.toml
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/dev.done: requirements-dev.txt .venv/book.done
	$(BIN)/pip install --quiet -r requirements-dev.txt
	touch $@

# An environment in the target's folder, with .venv's packages and the first prerequisite's.
define borrowing_environment
$(BIN)/python -m venv --clear --without-pip $(@D)
echo '*' > $(@D)/.gitignore
$(BIN)/python -c 'import site; print(f"import site; site.addsitedir({site.getsitepackages()[0]!r})")' \
	> "$$($(@D)/bin/python -c 'import site; print(site.getsitepackages()[0])')/book.pth"
$(@D)/bin/python -m pip install --quiet --no-compile -r $<
endef

$(WEEKLY)/.done: requirements-weekly.txt .venv/book.done
	$(borrowing_environment)
	touch $@

# Where R may not be installed, its test fails and says what is missing. The others still run.
r-nnet: .venv/dev.done
	@Rscript -e 'library(nnet)' 2>/dev/null || $(BIN)/python -c 'from tools import browser; \
	browser.root_on_debian() and browser.apt_install("--no-install-recommends", "r-cran-nnet")'

node_modules/.done: package.json package-lock.json | .venv/pyvenv.cfg
	npm ci --no-audit --no-fund
	touch $@

# Each optional folder has its own targets.
include $(wildcard */part.mk)
