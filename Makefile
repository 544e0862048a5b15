PYTHON ?= python3
BIN := .venv/bin

# Some tests start the command, and each start would otherwise compile every module again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint platforms

run: .venv/.runtime
	$(BIN)/euchre-records dashboard $(FLAGS)

test: .venv/.development
	$(BIN)/pytest -q -n 2 --dist loadgroup --no-loadscope-reorder

lint: .venv/.development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Every locked package must have a wheel on each of these, so that nobody needs a compiler.
PLATFORMS := x86_64-pc-windows-msvc aarch64-apple-darwin aarch64-manylinux_2_28 x86_64-manylinux_2_28
# numba's wheels for Intel Macs stop at Python 3.13.
INTEL_MAC = $(shell $(PYTHON) -c 'import sys; print("x86_64-apple-darwin" * (sys.version_info < (3, 14)))')

platforms: | $(BIN)/uv
	for platform in $(PLATFORMS) $(INTEL_MAC); do \
	  $(BIN)/uv sync --frozen --no-dev --no-install-project --no-build --dry-run --quiet \
	    --python $(PYTHON) --python-platform $$platform || exit 1; \
	done

$(BIN)/uv:
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip --version > /dev/null 2>&1 || $(BIN)/python -m ensurepip
	$(BIN)/python -m pip install --quiet uv

# --inexact keeps uv from removing itself, and --frozen installs exactly what uv.lock lists.
SYNC := $(BIN)/uv sync --frozen --inexact --python $(BIN)/python

.venv/.runtime: pyproject.toml uv.lock | $(BIN)/uv
	$(SYNC) --no-dev --compile-bytecode
	touch $@

.venv/.development: pyproject.toml uv.lock | $(BIN)/uv
	$(SYNC)
	touch $@
