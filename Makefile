PYTHON ?= python3
export PATH := $(CURDIR)/.venv/bin:$(PATH)
export PYTHONHASHSEED := 0
INSTALLED := .venv/.installed

.PHONY: run model demo release install lint test test-all benchmark

run: $(INSTALLED)  ## Download, train, evaluate and report
	.venv/bin/python -m pipeline.repair
	.venv/bin/dvc repro
	.venv/bin/dvc metrics show

model: $(INSTALLED)  ## One model and only what it needs: make model NAME=fast
	.venv/bin/python -m pipeline.build "$(NAME)"

demo: $(INSTALLED)  ## The same stages on the sample corpus, into demo/
	.venv/bin/python -m pipeline.demo

release: $(INSTALLED)  ## Tag a pushed model: make release NAME=fast VERSION=1.0.0
	.venv/bin/python -m pipeline.release "$(NAME)" "$(VERSION)"

lint: $(INSTALLED)
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy

test: $(INSTALLED)  ## Needs no ASSIN data
	.venv/bin/pytest --ignore tests/slow --ignore tests/real

test-all: $(INSTALLED)  ## Also needs `make run` done, and Chromium
	.venv/bin/pytest

benchmark: $(INSTALLED)  ## Time ours and the peers, after `make run`
	.venv/bin/python -m benchmarks.matching
	.venv/bin/python -m benchmarks.speed
	.venv/bin/python -m benchmarks.scale
	.venv/bin/dvc repro report

install: $(INSTALLED)

$(INSTALLED): requirements.txt pyproject.toml
	test -d .venv || $(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --requirement requirements.txt
	.venv/bin/python -m pip install --quiet --no-deps --editable .
	touch $@
