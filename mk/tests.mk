# Tests and benchmarks. tests/AREA/test_NAME.c is a cmocka program that may call private functions;
# the other .c files beside it are its helpers. tests/cli/test_NAME.py drives the programs,
# and tests/python has the Python package's.

picked = $(strip $(if $(ONLY),$(foreach file,$1,\
    $(if $(strip $(foreach text,$(ONLY),$(findstring $(text),$(file)))),$(file))),$1))
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(call picked,$(wildcard tests/*/test_*.c)))
CLI_TESTS := $(call picked,$(wildcard tests/cli/test_*.py))
PACKAGE_TESTS := $(call picked,$(wildcard tests/python/test_*.py))

TEST_SUPPORT := $(call objects_of,$(call sources_in,tests/support))
WRAP_ALLOCATIONS := -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc

# $1 is a folder under tests/, and $2 the libraries that its tests use, and $3 their archives.
define test_rules
$(BUILD)/tests/$1/%: $(BUILD)/obj/tests/$1/%.o $(BUILD)/obj/tests/$1-helpers.a \
        $(TEST_SUPPORT) $3 $(BUILD)/obj/common.a
	$$(call say,LINK)
	@mkdir -p $$(@D)
	$(Q)$$(LINK) $$^ $(WRAP_ALLOCATIONS) -lcmocka \
	    $$(foreach library,$2 common,$$(LIBS_$$(library))) -o $$@
$(BUILD)/obj/tests/$1-helpers.a: \
        $(call objects_of,$(filter-out tests/$1/test_%,$(wildcard tests/$1/*.c)))
endef
private = $(BUILD)/obj/lib$1-private.a
$(eval $(call test_rules,common))
$(eval $(call test_rules,mocap,mocap,$(call private,mocap)))
$(eval $(call test_rules,gesture,gesture mocap,$(call private,gesture) $(BUILD)/lib/libmocap.a))
$(eval $(call test_rules,airbend,$(LIBRARIES),$(LIBRARIES:%=$(BUILD)/lib/lib%.a)))
$(eval $(call test_rules,smoke,smoke,$(call private,smoke)))
$(eval $(call test_rules,modal,modal,$(call private,modal)))

$(BUILD)/bin/airbend-bench: $(call objects_of,$(wildcard tests/bench/*.c) tests/modal/given_modes.c) \
        $(LIBRARIES:%=$(BUILD)/lib/lib%.a) $(BUILD)/obj/common.a
	$(call say,LINK)
	@mkdir -p $(@D)
	$(Q)$(LINK) $^ $(LIBS_smoke) $(LIBS_gesture) $(LIBS_mocap) -o $@

TEST_ENVIRONMENT = AIRBEND_BUILD=$(abspath $(BUILD)) AIRBEND_SANITIZE=$(SANITIZE) \
    PYTHONDONTWRITEBYTECODE=1

.PHONY: test test-release bench
test: $(UNIT_TESTS) $(if $(CLI_TESTS),all examples) $(if $(ONLY),,$(BUILD)/bin/airbend-bench)
	@$(TEST_ENVIRONMENT) $(PYTHON) tests/run.py $(UNIT_TESTS) $(CLI_TESTS) $(PACKAGE_TESTS)

# What is shipped: installing, packages, symbols and the manual.
test-release: all $(if $(ONLY),,docs-check abi-check)
	@$(TEST_ENVIRONMENT) $(PYTHON) tests/run.py $(call picked,$(wildcard tests/release/test_*.py))

bench: all $(BUILD)/bin/airbend-bench
	@$(TEST_ENVIRONMENT) $(PYTHON) tests/bench/compare.py $(ONLY)
