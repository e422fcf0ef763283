# The command-line tools. They link the static libraries, so they run wherever they are put.

USES_mocap := mocap
USES_gesture := airbend gesture mocap
USES_smoke := smoke
USES_modal := modal
USES_airbend := airbend modal smoke gesture mocap

$(BUILD)/obj/cli-support.a: $(call objects_of,$(call sources_in,cli/support))

program_parts = $(call objects_of,$(call sources_in,cli/$1)) $(BUILD)/obj/cli-support.a \
    $(USES_$1:%=$(BUILD)/lib/lib%.a) $(BUILD)/obj/common.a
program_libs = $(foreach library,$(USES_$1),$(LIBS_$(library))) $(LIBS_$1_program) $(LIBS_cli)

define program_rules
$(BUILD)/bin/$1: $(call program_parts,$1)
	$$(call say,LINK)
	@mkdir -p $$(@D)
	$(Q)$$(LINK) $$^ $$(call program_libs,$1) -o $$@
endef
$(foreach program,$(PROGRAMS),$(eval $(call program_rules,$(program))))

# Examples see only the public headers.
EXAMPLES := $(patsubst examples/%.c,$(BUILD)/examples/%,$(wildcard examples/*.c))
$(BUILD)/examples/%: examples/%.c $(LIBRARIES:%=$(BUILD)/lib/lib%.a)
	$(call say,LINK)
	@mkdir -p $(@D)
	$(Q)$(LINK) -Iinclude -std=c11 $(WARNINGS) $^ $(LIBS_smoke) $(LIBS_gesture) $(LIBS_mocap) -o $@

.PHONY: programs examples
programs: $(PROGRAMS:%=$(BUILD)/bin/%)
examples: $(EXAMPLES)
