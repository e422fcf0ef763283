# Installing and packaging. `make install-libmocap` builds and installs one library alone.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
DOCDIR ?= $(DATADIR)/doc/airbend
TOP_DOCS := README.md CHANGELOG.md CONTRIBUTING.md LICENSE

fill_in = sed -e 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@INCLUDEDIR@|$(INCLUDEDIR)|' \
    -e 's|@NAME@|$1|g; s|@VERSION@|$(VERSION)|; s|@MAJOR@|$(MAJOR)|; s|@LIBS@|$(LIBS_$1)|' \
    -e 's|@NEEDS@|$(if $(filter airbend,$1),$(CORE_LIBRARIES))|'
# After a real install by root into a folder that the dynamic linker searches, it has to hear of it.
LDCONFIG ?= ldconfig
REFRESH_LINKER = $(if $(DESTDIR),:,export PATH="$$PATH:/sbin"; [ "$$(id -u)" != 0 ] || \
    $(LDCONFIG) -N -X -v 2>/dev/null | sed -n 's|^\(/[^:]*\):.*|\1|p' | while read -r folder; do \
    if [ "$$folder" -ef "$(LIBDIR)" ]; then $(LDCONFIG); fi; done || :)

.PHONY: install install-programs install-base $(LIBRARIES:%=install-lib%) uninstall dist deb
install: install-programs $(LIBRARIES:%=install-lib%)

install-programs: programs
	install -d "$(DESTDIR)$(BINDIR)" "$(DESTDIR)$(MANDIR)/man1" "$(DESTDIR)$(DOCDIR)"
	install $(PROGRAMS:%=$(BUILD)/bin/%) "$(DESTDIR)$(BINDIR)"
	install -m 644 $(PROGRAMS:%=docs/man/%.1) "$(DESTDIR)$(MANDIR)/man1"
	cp -R $(TOP_DOCS) docs examples "$(DESTDIR)$(DOCDIR)"

install-base:
	install -d "$(DESTDIR)$(INCLUDEDIR)/airbend"
	install -m 644 include/airbend/base.h "$(DESTDIR)$(INCLUDEDIR)/airbend"

$(LIBRARIES:%=install-lib%): install-lib%: lib% install-base
	install -d "$(DESTDIR)$(INCLUDEDIR)/$*" "$(DESTDIR)$(LIBDIR)/pkgconfig" \
	    "$(DESTDIR)$(LIBDIR)/cmake/$*"
	install -m 644 include/$*/*.h "$(DESTDIR)$(INCLUDEDIR)/$*"
	install -m 644 $(BUILD)/lib/lib$*.a $(BUILD)/lib/lib$*.so.$(VERSION) "$(DESTDIR)$(LIBDIR)"
	ln -sf lib$*.so.$(VERSION) "$(DESTDIR)$(LIBDIR)/lib$*.so.$(MAJOR)"
	ln -sf lib$*.so.$(MAJOR) "$(DESTDIR)$(LIBDIR)/lib$*.so"
	$(call fill_in,$*) pkgconfig/$*.pc.in > "$(DESTDIR)$(LIBDIR)/pkgconfig/$*.pc"
	for file in config config-version; do $(call fill_in,$*) mk/packaging/$$file.cmake.in \
	    > "$(DESTDIR)$(LIBDIR)/cmake/$*/$*-$$file.cmake"; done
	$(REFRESH_LINKER)

# Packages, which depend on one another instead, set INSTALL_CORE to nothing.
INSTALL_CORE ?= $(CORE_LIBRARIES)
install-libairbend: $(INSTALL_CORE:%=install-lib%)

uninstall:
	for name in $(PROGRAMS); do \
	    rm -f "$(DESTDIR)$(BINDIR)/$$name" "$(DESTDIR)$(MANDIR)/man1/$$name.1"; done
	for header in $(patsubst include/%,%,$(wildcard include/*/*.h)); do \
	    rm -f "$(DESTDIR)$(INCLUDEDIR)/$$header"; done
	for name in $(LIBRARIES); do \
	    rm -f "$(DESTDIR)$(LIBDIR)/lib$$name.a" "$(DESTDIR)$(LIBDIR)/lib$$name.so"* \
	        "$(DESTDIR)$(LIBDIR)/pkgconfig/$$name.pc" \
	        "$(DESTDIR)$(LIBDIR)/cmake/$$name/$$name-config"*.cmake; done
	find $(TOP_DOCS) docs examples -depth | while read -r path; do \
	    rm -fd "$(DESTDIR)$(DOCDIR)/$$path"; done
	-rmdir "$(DESTDIR)$(DOCDIR)" $(foreach name,$(LIBRARIES),"$(DESTDIR)$(INCLUDEDIR)/$(name)") \
	    $(LIBRARIES:%="$(DESTDIR)$(LIBDIR)/cmake/%")
	$(REFRESH_LINKER)

SHIPPED := Makefile $(TOP_DOCS) .ci .clang-format .clang-tidy .gitignore cli common docs \
    examples include $(LIBRARIES:%=lib%) mk pkgconfig pyproject.toml python tests

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/airbend-$(VERSION).tar.gz --exclude=__pycache__ --sort=name --owner=0 --group=0 \
	    --numeric-owner --transform 's|^|airbend-$(VERSION)/|' $(SHIPPED)

deb: all
	+MAKE='$(MAKE)' sh mk/packaging/deb.sh $(abspath $(BUILD))/deb $(VERSION)
