PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

# The tests start Python hundreds of times, and the packages are installed uncompiled.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint system

demo: $(VENV)/.installed system
	$(BIN)/lanewise demo

test: $(VENV)/.installed-test system lint
	$(BIN)/pytest -n 2 --dist loadfile

lint: $(VENV)/.installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# OpenCV's wheel needs two libraries that a bare server lacks.
system:
	@$(BIN)/python -c "import cv2" 2>/dev/null || { \
		sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); \
		$$sudo apt-get update && $$sudo apt-get install -y libgl1 libglib2.0-0; }

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -e .
	touch $@

$(VENV)/.installed-test: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --no-compile -e ".[test]"
	touch $@ $(VENV)/.installed
