# Airbend. `make help` lists the targets.

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SUFFIXES:
MAKEFLAGS += --no-builtin-rules --no-print-directory

LATER_GOALS := $(filter-out deps,$(MAKECMDGOALS))

ifneq ($(filter deps,$(MAKECMDGOALS)),)
# The build looks for libraries as it is read, so the other goals run in a second make.
.PHONY: deps $(LATER_GOALS)
deps:
	@sh mk/deps.sh $(LATER_GOALS)
ifneq ($(LATER_GOALS),)
$(firstword $(LATER_GOALS)): deps
	@$(MAKE) $(if $(filter -j%,$(MAKEFLAGS)),,-j$$(getconf _NPROCESSORS_ONLN)) $(LATER_GOALS)
$(wordlist 2,99,$(LATER_GOALS)): $(firstword $(LATER_GOALS))
	@:
endif
else
include mk/config.mk
include mk/compile.mk
include mk/libraries.mk
include mk/programs.mk
include mk/tests.mk
include mk/lint.mk
include mk/install.mk
include $(wildcard mk/features/*.mk)

.PHONY: all clean help
all: libraries programs

clean:
	rm -rf $(BUILD)

help:
	@echo 'make            the libraries and programs, under $(BUILD)/'
	@echo 'make deps GOAL  install the Debian packages that GOAL lacks, then make it'
	@echo 'make demo       train, spot and render a GIF, from synthetic performers'
	@echo 'make pose       get the pose models, so that the programs read videos and cameras'
	@echo 'make camera     the same, and open the live window; CAMERA=N or a video picks another'
	@echo 'make wheel      the Python package, in $(BUILD)/wheel/'
	@echo 'make test       all tests; ONLY=text picks those whose path holds the text'
	@echo 'make test-release  the ABI, limits, installing, packages and the manual'
	@echo 'make test-shared   the tests of the programs, on the shared libraries'
	@echo 'make coverage   which lines the tests reach'
	@echo 'make fuzz       libFuzzer on every parser; SECONDS=N runs each for that long'
	@echo 'make bench      the benchmarks, beside whichever peers are installed'
	@echo 'make lint       clang-format and clang-tidy; `make format` rewrites the layout'
	@echo 'make lint-python  ruff and mypy'
	@echo 'make install    honours PREFIX and DESTDIR; so does `make uninstall`'
	@echo 'Variables: CC, CFLAGS, LDFLAGS, BUILD=folder, WERROR=1, SANITIZE=address,undefined, V=1'
endif
