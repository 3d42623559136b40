# Each target works alone on a fresh machine that has Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python --constraints constraints.txt
# Trust the certificates that the machine trusts, as a firm's proxy requires.
export UV_SYSTEM_CERTS := 1

SHARED ?= ../shared

.PHONY: demo test lint bench scale drill evaluate model lock

demo: .venv/serving
	$(BIN)/dispositive up
	$(BIN)/dispositive ingest dispositive/demo/cases
	$(BIN)/dispositive search "fired soon after complaining, retaliation" --party employer --limit 3
	@$(BIN)/dispositive status --json | $(BIN)/python -c 'import json, sys; \
		print("\nStop it with .venv/bin/dispositive down. Sign in here:\n" + json.load(sys.stdin)["page_url"])'

test: lint
	$(BIN)/pytest

lint: .venv/everything
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/everything
	$(BIN)/python -m benchmarks $(SHARED)

scale drill: .venv/everything
	$(BIN)/python -m benchmarks.$@ $(SHARED)

evaluate: .venv/serving
	$(BIN)/dispositive evaluate $(SHARED)

model: .venv/everything
	$(BIN)/dispositive train outcomes $(SHARED)
	$(BIN)/dispositive train model $(SHARED)/labels/train.jsonl.xz models/training/labels/sentences.jsonl.xz \
		--corpus $(SHARED)/corpus --disputes $(SHARED)/labels/disputes_train.jsonl.xz \
		--name dispositive-1 --out models/default

lock: $(BIN)/uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

.venv/serving: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) --compile-bytecode --editable .
	@touch $@

.venv/everything: .venv/serving
	$(INSTALL) --requirements pyproject.toml --all-extras
	@touch $@
