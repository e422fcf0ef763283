# libmocap loads assimp at run time, and checks that it is the version whose headers it was built
# with.

ifneq ($(WITH_ASSIMP),)
ASSIMP_VERSION := $(subst ., ,$(shell $(PKG_CONFIG) --modversion assimp))
ASSIMP_FLAGS := $(call system_includes,assimp) -DASSIMP_BUILT_MAJOR=$(word 1,$(ASSIMP_VERSION)) \
    -DASSIMP_BUILT_MINOR=$(word 2,$(ASSIMP_VERSION))
$(BUILD)/obj/libmocap/formats/assimp/%.o $(BUILD)/tidy/libmocap/formats/assimp/%.ok: \
    BASE_CPPFLAGS += $(ASSIMP_FLAGS)
endif
