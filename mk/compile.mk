# From sources to objects. NAME.simd.c is compiled once per CPU path.

sources_in = $(sort $(shell find $1 -name '*.c' 2>/dev/null))
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(filter-out %.simd.c,$1)) \
    $(foreach path,$(SIMD_PATHS),$(patsubst %.simd.c,$(BUILD)/obj/%.$(path).o,$(filter %.simd.c,$1)))

COMPILE = $(CC) $(BASE_CPPFLAGS) $(CPPFLAGS) $(BASE_CFLAGS) $(WARNINGS) $(SANITIZER_FLAGS) $(CFLAGS)
# A library has to fit a host's 64 KB stack. Sanitizers pad their frames.
$(BUILD)/obj/lib%.o $(BUILD)/obj/common/%.o: WARNINGS += $(if $(SANITIZE),,-Wframe-larger-than=8192)
LINK = $(CC) $(SANITIZER_FLAGS) $(CFLAGS) $(LDFLAGS) $(AS_NEEDED)

# $(call keep_text,FILE,VARIABLE) makes a file that holds the variable's text. It is written only
# when that differs, so what depends on it is rebuilt just when the machine or the settings change.
define keep_text
ifneq ($$(file <$1),$$($2))
$1: text-changed
endif
$1:
	@mkdir -p $$(@D) && printf '%s\n' '$$(subst ','\'',$$($2))' > $$@
endef
.PHONY: text-changed

FLAGS_STAMP := $(BUILD)/flags
FLAGS_TEXT := $(strip $(COMPILE) $(LDFLAGS) $(shell $(CC) --version | head -n 1))
$(eval $(call keep_text,$(FLAGS_STAMP),FLAGS_TEXT))

# "optional/NAME.h" says whether an optional package is there, and its version. So when one comes,
# goes or changes, just the sources that include its header are rebuilt.
define optional_package
OPTIONAL_TEXT_$1 := \#define AIRBEND_WITH_$2 $(if $(WITH_$2),\
    1 /* $(shell $(PKG_CONFIG) --modversion $1) */,0)
OPTIONAL_HEADERS += $(BUILD)/generated/optional/$1.h
$(call keep_text,$(BUILD)/generated/optional/$1.h,OPTIONAL_TEXT_$1)
endef
$(eval $(call optional_package,sdl2,SDL2))
$(eval $(call optional_package,OpenEXR,OPENEXR))
$(eval $(call optional_package,vulkan,VULKAN))

$(BUILD)/obj/%.o: %.c $(FLAGS_STAMP) | $(OPTIONAL_HEADERS)
	$(call say,CC)
	@mkdir -p $(@D)
	$(Q)$(COMPILE) -MMD -MP -c $< -o $@

define simd_rule
$(BUILD)/obj/%.$1.o: %.simd.c $(FLAGS_STAMP)
	$$(call say,CC)
	@mkdir -p $$(@D)
	$(Q)$$(COMPILE) $(SIMD_FLAGS_$1) $(if $(SANITIZE),-DAIRBEND_SANITIZED) -MMD -MP -c $$< -o $$@
endef
$(foreach path,$(SIMD_PATHS),$(eval $(call simd_rule,$(path))))

# An archive of its prerequisites, from which a link takes only what it uses.
$(BUILD)/obj/%.a:
	@mkdir -p $(@D) && rm -f $@
	$(Q)$(AR) rcs $@ $^

.SECONDARY:
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
