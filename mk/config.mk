# Compilers, flags and dependencies.

BUILD ?= build
CFLAGS ?= -O2 -g
OBJCOPY ?= objcopy
PKG_CONFIG ?= pkg-config
# Debian's python3-* packages belong to the system's interpreter.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)

version_part = $(shell awk '$$2 == "AIRBEND_VERSION_$1" { print $$3 }' include/airbend/base.h)
MAJOR := $(call version_part,MAJOR)
VERSION := $(MAJOR).$(call version_part,MINOR).$(call version_part,PATCH)

CORE_LIBRARIES := modal smoke gesture mocap
LIBRARIES := airbend $(CORE_LIBRARIES)
PROGRAMS := mocap gesture smoke modal airbend

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2 -Wundef \
    -Wvla -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wno-missing-field-initializers \
    $(if $(WERROR),-Werror)
SANITIZER_FLAGS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all \
    -fno-omit-frame-pointer)

found = $(shell $(PKG_CONFIG) --exists $1 2>/dev/null && echo 1)
system_includes = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags-only-I $1 2>/dev/null))

# Optional features. Switch one off with, for example, `make WITH_VULKAN=`.
WITH_SDL2 := $(call found,sdl2)
WITH_OPENEXR := $(if $(shell $(PKG_CONFIG) --atleast-version=3.1 OpenEXR 2>/dev/null && echo 1),1)
WITH_VULKAN := $(if $(shell command -v glslangValidator),$(call found,vulkan))

BASE_CPPFLAGS := -I. -Iinclude -I$(BUILD)/generated -D_POSIX_C_SOURCE=200809L -D_DEFAULT_SOURCE \
    -D_FILE_OFFSET_BITS=64 $(call system_includes,libpng)
# Without contraction, results don't depend on what a compiler chooses to fuse.
BASE_CFLAGS := -std=c11 -fPIC -fvisibility=hidden -ffp-contract=off -fno-math-errno -pthread

SIMD_PATHS := generic $(if $(filter x86_64-%,$(shell $(CC) -dumpmachine)),avx2 avx512)
SIMD_FLAGS_generic := -DSIMD_LANES=4
SIMD_FLAGS_avx2 := -DSIMD_LANES=8 -mavx2 -mfma -mf16c -mbmi -mbmi2
SIMD_FLAGS_avx512 := -DSIMD_LANES=16 -mavx512f -mavx512dq -mavx512bw -mavx512vl -mfma -mf16c -mbmi \
    -mbmi2

LIBS_common := -lunistring -lz -lm -pthread
LIBS_mocap := -ljansson -ldl $(LIBS_common)
LIBS_gesture := -lsvm -ldl $(LIBS_common)
LIBS_smoke := -ljansson -ldl $(LIBS_common)
LIBS_modal := $(LIBS_common)
LIBS_airbend = $(LIBS_common)
LIBS_cli := -ljansson -lpng -lgif $(LIBS_common)

# Linker flags that only ELF systems have. libgesture stays loaded after dlclose, since libsvm keeps
# a pointer to its print hook.
shared_flags = -shared -Wl,-soname,lib$1.so.$(MAJOR) -Wl,--version-script=lib$1/exports.map \
    $(if $(SANITIZE),,-Wl$(COMMA)-z$(COMMA)defs) $(if $(filter gesture,$1),-Wl$(COMMA)-z$(COMMA)nodelete)
AS_NEEDED := -Wl,--as-needed
COMMA := ,

Q := $(if $(V),,@)
say = $(if $(V),,@printf '  %-6s %s\n' $1 $@)
