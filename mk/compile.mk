# From sources to objects. NAME.simd.c is compiled once per CPU path.

sources_in = $(sort $(shell find $1 -name '*.c' 2>/dev/null))
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(filter-out %.simd.c,$1)) \
    $(foreach path,$(SIMD_PATHS),$(patsubst %.simd.c,$(BUILD)/obj/%.$(path).o,$(filter %.simd.c,$1)))

COMPILE = $(CC) $(BASE_CPPFLAGS) $(CPPFLAGS) $(BASE_CFLAGS) $(WARNINGS) $(SANITIZER_FLAGS) $(CFLAGS)
LINK = $(CC) $(SANITIZER_FLAGS) $(CFLAGS) $(LDFLAGS) $(AS_NEEDED)

# Objects are rebuilt when the flags or the optional features change.
FLAGS_STAMP := $(BUILD)/flags-$(firstword $(shell echo '$(subst ',,$(COMPILE))' | cksum))
$(FLAGS_STAMP):
	@mkdir -p $(@D) && rm -f $(BUILD)/flags-* && touch $@

$(BUILD)/obj/%.o: %.c $(FLAGS_STAMP)
	$(call say,CC)
	@mkdir -p $(@D)
	$(Q)$(COMPILE) -MMD -MP -c $< -o $@

define simd_rule
$(BUILD)/obj/%.$1.o: %.simd.c $(FLAGS_STAMP)
	$$(call say,CC)
	@mkdir -p $$(@D)
	$(Q)$$(COMPILE) $(SIMD_FLAGS_$1) -MMD -MP -c $$< -o $$@
endef
$(foreach path,$(SIMD_PATHS),$(eval $(call simd_rule,$(path))))

# An archive of its prerequisites, from which a link takes only what it uses.
$(BUILD)/obj/%.a:
	@mkdir -p $(@D) && rm -f $@
	$(Q)$(AR) rcs $@ $^

.SECONDARY:
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
