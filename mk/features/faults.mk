# Copies of the programs in which any one allocation can be made to fail.

define faulty_rules
$(BUILD)/faulty/$1: $(call program_parts,$1) \
        $(call objects_of,tests/faults/allocations.c tests/support/wraps.c)
	$$(call say,LINK)
	@mkdir -p $$(@D)
	$(Q)$$(LINK) $$^ $(WRAP_ALLOCATIONS),--wrap=strdup $$(call program_libs,$1) -o $$@
endef
$(foreach program,$(PROGRAMS),$(eval $(call faulty_rules,$(program))))

test: $(if $(filter %/test_faults.py,$(CLI_TESTS)),$(PROGRAMS:%=$(BUILD)/faulty/%))
