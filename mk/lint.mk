# Layout and static analysis, of tests and examples too. ONLY=text picks files by path.

CLANG_FORMAT ?= clang-format
CLANG_TIDY ?= clang-tidy
RUFF ?= ruff
MYPY ?= mypy

CODE := $(call picked,$(sort $(shell find include common $(LIBRARIES:%=lib%) cli tests examples \
    -name '*.[ch]' 2>/dev/null)))
TIDY_STAMPS := $(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter %.c,$(CODE)))
WIDEST_SIMD_FLAGS := $(SIMD_FLAGS_$(lastword $(SIMD_PATHS)))

$(BUILD)/tidy/%.ok: %.c .clang-tidy | $(OPTIONAL_HEADERS)
	@echo '  TIDY   $<'
	@mkdir -p $(@D)
	$(Q)$(CLANG_TIDY) --quiet $< -- $(BASE_CPPFLAGS) -std=c11 -fno-caret-diagnostics \
	    -Xclang -analyzer-config -Xclang max-nodes=20000 \
	    $(if $(filter %.simd.c,$<),$(WIDEST_SIMD_FLAGS))
	@touch $@

PYTHON_CODE = $(call picked,$(filter-out $(file <mk/unchecked-python.txt),\
    $(shell find mk python tests examples -name '*.py')))
PYTHON_SOURCE = $(filter-out tests/%,$(PYTHON_CODE))

.PHONY: lint lint-python format format-check
lint-python:
	$(if $(PYTHON_CODE),$(Q)$(RUFF) check --no-cache --config mk/ruff.toml $(PYTHON_CODE))
	$(if $(PYTHON_SOURCE),$(Q)$(MYPY) --strict --cache-dir $(BUILD)/mypy $(PYTHON_SOURCE))

lint: format-check $(TIDY_STAMPS)

format-check:
	@$(CLANG_FORMAT) --dry-run --Werror $(CODE)

format:
	@$(CLANG_FORMAT) -i $(CODE)
