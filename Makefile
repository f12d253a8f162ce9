PYTHON ?= python3
BIN = .venv/bin
PACKAGES = $(addprefix -p aizuchi.,configs models robot_adapters runtime tools)

RUN_APT_PACKAGES = gcc portaudio19-dev
TEST_APT_PACKAGES = chromium libasound2-plugins pulseaudio pulseaudio-utils
# The release whose CPU build is tested. Set TORCH=torch for the newest.
TORCH ?= torch==2.13.0

.PHONY: run test test-all lint wheel-check
run: .venv/run-installed
	$(BIN)/aizuchi run $(ARGS)

test: .venv/test-installed
	$(BIN)/pytest $(ARGS)

test-all: .venv/test-installed
	@sh tools/system-packages.sh $(COUNTERPART_APT_PACKAGES)
	$(MAKE) counterparts
	$(BIN)/pytest -m "" $(ARGS)

lint: .venv/test-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy $(PACKAGES)

wheel-check: .venv/test-installed
	sh .ci/wheel-check

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/run-installed: pyproject.toml | $(BIN)/pip
	@sh tools/system-packages.sh $(RUN_APT_PACKAGES)
	$(BIN)/pip install --quiet --editable '.[audio]'
	touch $@

.venv/test-installed: .venv/run-installed
	@sh tools/system-packages.sh $(TEST_APT_PACKAGES)
	$(BIN)/pip install --quiet '$(TORCH)'
	$(BIN)/pip install --quiet --editable '.[audio,dev,naoqi,train]'
	@# mypy finds the top-level folders under their installed name through this link.
	mkdir -p .venv/src && ln -sfn ../.. .venv/src/aizuchi
	touch $@

include tests/robot_adapters/counterparts.mk
