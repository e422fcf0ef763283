# tests/stored holds a sample of each released format. `make stored-samples` writes today's.

$(eval $(call test_rules,stored,$(CORE_LIBRARIES),$(LIBRARIES:%=$(BUILD)/lib/lib%.a)))

.PHONY: stored-samples
stored-samples: $(BUILD)/tests/stored/write
	@mkdir -p $(BUILD)/stored
	cd $(BUILD)/stored && $(abspath $< tests/stored/v1/room.ini tests/stored/v1/moves.csv)
