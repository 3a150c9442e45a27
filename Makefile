PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt --editable

.PHONY: serve test lint

serve: .venv/.serve
	$(BIN)/askless serve $(ARGS)

test: .venv/.test
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

# mypy and import-linter do not follow the editable install, so they read linked folders.
lint: .venv/.lint
	mkdir -p build/src/askless
	for part in agent clients reward_model server; do ln -sfn ../../../$$part build/src/askless/$$part; done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	MYPYPATH=build/src $(BIN)/mypy -p askless
	PYTHONPATH=build/src $(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.serve: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) .
	touch $@

# The page tests drive the system's Chromium if there is one, and Playwright's own otherwise.
.venv/.test: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[test]'
	command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| $(BIN)/playwright install chromium \
		|| (apt-get update -qq && apt-get install -y -qq chromium)
	touch $@

.venv/.lint: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[lint]'
	touch $@
