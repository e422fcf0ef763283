# The page of a batch's runs is built into libsmoke. A line "@ FILE" in its frame stands for that file.

PAGE_FOLDER := libsmoke/worlds/batch/page
PAGE_BYTES := $(BUILD)/generated/libsmoke/worlds/batch/page.html.inc

$(PAGE_BYTES): $(wildcard $(PAGE_FOLDER)/*)
	@mkdir -p $(@D)
	$(Q)awk '$$1 == "@" { while ((getline line < ("$(PAGE_FOLDER)/" $$2)) > 0) print line; next } 1' \
		$(PAGE_FOLDER)/frame.html | od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g' > $@

$(BUILD)/obj/libsmoke/worlds/batch/page.o $(BUILD)/tidy/libsmoke/worlds/batch/page.ok: $(PAGE_BYTES)
