# The window of `airbend play`.

ifneq ($(WITH_SDL2),)
LIBS_airbend_program += $(shell $(PKG_CONFIG) --libs sdl2)
endif
