# The page that `smoke batch` and `smoke browse` write is built into the program.

PAGE_BYTES := $(BUILD)/generated/cli/smoke/batch/page.html.inc

$(PAGE_BYTES): cli/smoke/batch/page.html
	@mkdir -p $(@D)
	$(Q)od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' > $@

$(BUILD)/obj/cli/smoke/batch/page.o $(BUILD)/tidy/cli/smoke/batch/page.ok: $(PAGE_BYTES)
