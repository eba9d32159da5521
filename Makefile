PYTHON ?= python3
BIN := .venv/bin
RUN := .venv/.installed
DEV := .venv/.installed-dev
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt --editable

ifneq ($(wildcard ../shared/corpora),)
export AUGMENT_MIRROR ?= $(abspath ../shared/corpora):$(abspath ../shared/coref)
endif

.PHONY: install gap2 gap2-reviewed winonb nli demo evaluate experiment serve test check bench

install: $(RUN)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

$(RUN): pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) .
	touch $@

$(DEV): pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[dev]'
	touch $(RUN) $@

gap2 gap2-reviewed winonb nli: $(RUN)
	$(BIN)/augment build $@ --config configs/$@.yaml $(ARGS)

demo: $(RUN)
	$(BIN)/augment build gap2 --config configs/demo/gap2.yaml --out outputs/demo
	$(BIN)/augment build winonb --config configs/demo/winonb.yaml --out outputs/demo

# The packaged recipe's releases are built where they are missing.
evaluate: $(DEV) | $(if $(filter-out -%,$(ARGS)),,outputs/reviewed/gap2/latest outputs/winonb/latest)
	$(BIN)/python -m flows.evaluate $(if $(filter-out -%,$(ARGS)),,configs/evaluate.yaml) $(ARGS)

experiment: $(DEV) | $(if $(ARGS),,outputs/reviewed/gap2/latest outputs/winonb/latest)
	$(BIN)/python -m experiment $(ARGS)

outputs/reviewed/gap2/latest: | $(DEV)
	$(BIN)/augment build gap2-reviewed --config configs/gap2-reviewed.yaml

outputs/winonb/latest: | $(DEV)
	$(BIN)/augment build winonb --config configs/winonb.yaml

serve: $(RUN)
	$(BIN)/augment serve

test: $(DEV)
	$(BIN)/pytest $(ARGS)

check: $(DEV)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

BENCH ?= $(filter-out __init__ measure,$(basename $(notdir $(wildcard benchmarks/*.py))))

bench: $(DEV)
	@status=0; for name in $(BENCH); do $(BIN)/python -m benchmarks.$$name || status=1; done; exit $$status
