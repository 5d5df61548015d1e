# Everything here runs in the project's own virtual environment; `make help` lists the targets.

VENV ?= .venv
PISTI_BUILD_PATHS ?= native
BIN := $(abspath $(VENV))/bin
PYTHON ?= $(shell for name in python3 python3.15 python3.14 python3.13 python3.12 python3.11; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$name && break; done)

# pip is told not to compile, so without a cache every process would compile its libraries again.
unexport PYTHONDONTWRITEBYTECODE

COMPILED := $(shell find pisti_fast solver tests benchmarks -name '*.pyx' -o -name '*.pxd' -o -name '*.h' -o -name '*.po')
EXTRAS := browser build dask lint open-spiel test
CYTHON := $(filter %.pyx %.pxd,$(COMPILED))

.PHONY: help build site demo test test-browsers test-site lint extras benchmarks check-sdist check-installs check-platforms sanitize clean
.NOTPARALLEL: # two runs of pip must not meet in one environment

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1|\2/p' Makefile | awk -F'|' '{printf "  %-17s%s\n", $$1, $$2}'

build: $(VENV)/.tools ## Build, or rebuild after an edit; the program is .venv/bin/pisti
	@$(MAKE) -s $(VENV)/.with-build & $(MAKE) -s $(VENV)/.compiled; built=$$?; wait $$! && exit $$built
	@$(BIN)/python -m compileall -q pisti_fast solver

site: build ## Write the static site to build/site; it needs micromamba, mamba or conda
	$(BIN)/python -m solver._site.builder

demo: build ## Show a hint, a solve and the speed of this machine
	$(BIN)/pisti hint --hand "7H JS 2C 9D" --start 5C --bottom KH
	$(BIN)/pisti solve --hands "7H 2C / 8S 7S / 9D TD / JC 4H" --pile "4C 7D" --captured 20,22
	$(BIN)/pisti bench

test: build $(VENV)/.with-test ## Run the tests
	$(BIN)/python -m pytest -q -rs -n auto --maxprocesses 4 --dist worksteal $(PYTEST_FLAGS)

IN_BROWSERS = for browser in $(BROWSERS); do \
	if [ $$browser = webkit ]; then set -- xvfb-run -a -s "-screen 0 1600x1200x24"; else set --; fi; \
	PISTI_BROWSER=$$browser "$$@" $(BIN)/python -m pytest -q $(1) $(PYTEST_FLAGS) || exit; done

test-browsers: BROWSERS ?= firefox webkit
test-browsers: build extras node_modules ## Run the app's browser tests in Firefox and WebKit
	$(call IN_BROWSERS,tests/app/browser)

test-site: BROWSERS ?= chromium
test-site: site extras node_modules ## Test the static site in Chromium, or in BROWSERS="firefox webkit"
	export PISTI_SITE=build/site; $(call IN_BROWSERS,tests/app/browser tests/site)

lint: build $(VENV)/.with-lint node_modules ## Check style, types and stubs; the scripts' need npm
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(BIN):$$PATH" cython-lint $(CYTHON)
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest --mypy-config-file pyproject.toml \
		--allowlist .ci/stubtest-allowlist.txt \
		$(subst /,.,$(basename $(shell find pisti_fast solver -name '*.pyi' ! -name __init__.pyi)))
	npm run --silent lint

extras: $(VENV)/.tools ## Add every extra, so that the tests of Dask, OpenSpiel and the browser run too
	PISTI_SKIP_COMPILE=1 $(PIP) --no-build-isolation -e ".[$$(echo $(EXTRAS) | tr ' ' ,)]"
	@touch $(EXTRAS:%=$(VENV)/.with-%)

benchmarks: build $(VENV)/.with-test ## Run the pytest-benchmark suites
	$(BIN)/python -m pytest benchmarks $(PYTEST_FLAGS)

check-sdist: build ## Install the sdist in a clean environment and run it, with no second compile
	PISTI_BUILD_PATHS=$(PISTI_BUILD_PATHS) .ci/check-install $(BIN)/python prebuilt

check-installs: $(VENV)/.with-build ## Compile, install and run the sdist, a wheel and a git URL
	.ci/check-install $(BIN)/python sdist wheel git

PLATFORMS ?= clang arm windows
check-platforms: $(VENV)/.with-build $(VENV)/.with-test ## Build and test with clang, on ARM and on Windows
	.ci/check-platforms $(BIN)/python $(PLATFORMS)

sanitize: $(VENV)/.with-build $(VENV)/.with-test ## Run the tests under ASan and UBSan, with bounds checks
	.ci/sanitize $(BIN)/python $(PYTEST_FLAGS)

clean: ## Remove the environment and all that was built
	rm -rf $(VENV) build dist node_modules *.egg-info
	find pisti_fast solver tests benchmarks \( -name '*.so' -o -name '*.mo' \) -delete

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund --ignore-scripts --loglevel error
	@touch $@

$(BIN)/python:
	@test -n "$(PYTHON)" || { echo "Python 3.11 or later is needed: make PYTHON=/path/to/python"; exit 1; }
	$(PYTHON) -m venv $(VENV)

PIP := $(BIN)/python -m pip install -q --no-compile --disable-pip-version-check
BUILD_TOOLS := import tomllib; \
	print(*tomllib.load(open("pyproject.toml", "rb"))["build-system"]["requires"])

$(VENV)/.tools: pyproject.toml | $(BIN)/python
	@$(PIP) $$($(BIN)/python -c '$(BUILD_TOOLS)')
	@touch $@

# pip would compile from scratch each time, so compiling is left to the rule below.
.PRECIOUS: $(VENV)/.with-%
$(VENV)/.with-%: $(VENV)/.tools
	PISTI_SKIP_COMPILE=1 $(PIP) --no-build-isolation -e '.[$*]'
	@touch $@

$(VENV)/.compiled: $(VENV)/.tools setup.py $(COMPILED)
	@echo "Compiling; the first time takes about a minute."
	PISTI_BUILD_PATHS=$(PISTI_BUILD_PATHS) $(BIN)/python setup.py -q build_ext --inplace
	@touch $@
