# libsmoke loads OpenEXR when it is used, and needs only its headers here. Their structs change
# between releases, so it loads the very library that they came with.

OPENEXR_SONAME = $(shell readelf -d \
    "$(shell $(PKG_CONFIG) --variable=libdir OpenEXR)/libOpenEXRCore.so" | sed -n 's/.*soname: \[\(.*\)\]/\1/p')

$(BUILD)/obj/libsmoke/io/exr/%.o $(BUILD)/tidy/libsmoke/io/exr/%.ok: BASE_CPPFLAGS += \
    $(if $(WITH_OPENEXR),$(call system_includes,OpenEXR) -DOPENEXR_SONAME='"$(OPENEXR_SONAME)"')

# The script that builds a shot in Blender is built into libsmoke.
BLENDER_BYTES := $(BUILD)/generated/libsmoke/export/build_in_blender.py.inc

$(BLENDER_BYTES): libsmoke/export/build_in_blender.py
	@mkdir -p $(@D)
	$(Q)od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' > $@

$(BUILD)/obj/libsmoke/export/blender.o $(BUILD)/tidy/libsmoke/export/blender.ok: $(BLENDER_BYTES)
