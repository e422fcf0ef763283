# The Python package: python/airbend, declarations made from the headers, and the libraries as one shared
# object beside those that it needs. `make python` stages it, for PYTHONPATH=build/python.

PACKAGE := $(BUILD)/python/airbend
PACKAGE_SOURCES := $(patsubst python/%,$(BUILD)/python/%,$(shell find python -type f ! -name '*.pyc'))
# The others are on every Linux that a wheel may assume.
BUNDLED := libsvm libjansson libunistring

$(PACKAGE_SOURCES): $(BUILD)/python/%: python/%
	@mkdir -p $(@D)
	$(Q)cp $< $@

$(PACKAGE)/_declarations.py: mk/tools/bindings.py $(wildcard include/*/*.h)
	@mkdir -p $(@D)
	$(Q)printf '#include <%s>\n' $(foreach name,$(LIBRARIES),$(name)/$(name).h) | $(CC) -E -Iinclude - | \
	    $(PYTHON) $< > $@

$(PACKAGE)/_libraries/airbend.so: $(LIBRARIES:%=$(BUILD)/lib/lib%.a)
	$(call say,LINK)
	@rm -rf $(@D) && mkdir -p $(@D)
	$(Q)$(LINK) -shared -s -Wl,-Bsymbolic,--disable-new-dtags,-rpath,'$$ORIGIN' -Wl,--whole-archive $^ \
	    -Wl,--no-whole-archive $(foreach name,$(LIBRARIES),$(LIBS_$(name))) -o $@
	$(Q)sh mk/packaging/bundle.sh $@ $(BUNDLED)

.PHONY: python wheel
# Modules that an earlier build staged would still be imported, and packed.
python: $(PACKAGE_SOURCES) $(PACKAGE)/_declarations.py $(PACKAGE)/_libraries/airbend.so
	$(Q)find $(PACKAGE) -type f ! -path '*/__pycache__/*' ! -path '$(PACKAGE)/_libraries/*' \
	    $(patsubst %,! -path %,$^) -exec rm {} +

wheel: python
	@rm -rf $(BUILD)/wheel
	$(Q)$(PYTHON) mk/packaging/wheel_backend.py $(BUILD)/python $(VERSION) $(BUILD)/wheel

test: $(if $(PACKAGE_TESTS),python)
test-release: python
