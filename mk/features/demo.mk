# The whole chain, on synthetic performers: train on six people and answer a seventh.

DEMO := $(BUILD)/demo
DEMO_MOVES := up left right ball shoot down front back

.PHONY: demo
demo: programs
	@mkdir -p $(DEMO)
	$(BUILD)/bin/mocap synth --people 6 --repeats 3 -o $(DEMO)/people
	$(BUILD)/bin/gesture train $(DEMO)/people/manifest.csv -o $(DEMO)/gestures.model
	$(BUILD)/bin/mocap synth $(DEMO_MOVES) --seed 7 -o $(DEMO)/take.csv
	$(BUILD)/bin/gesture spot $(DEMO)/gestures.model $(DEMO)/take.csv > $(DEMO)/timeline.csv
	$(BUILD)/bin/smoke run $(DEMO)/timeline.csv -o $(DEMO)/demo.gif
	@echo 'The demo is in $(abspath $(DEMO))/demo.gif'
