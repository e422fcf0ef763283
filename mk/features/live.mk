# The live decoders are tested on packets from liblo, an independent encoder.

$(BUILD)/tests/mocap/test_live_liblo: LIBS_common += -llo
