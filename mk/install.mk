# Installing. `make install-libmocap` installs one library alone.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include

.PHONY: install uninstall install-base $(LIBRARIES:%=install-lib%)
install: programs $(LIBRARIES:%=install-lib%)
	install -d "$(DESTDIR)$(BINDIR)"
	install $(PROGRAMS:%=$(BUILD)/bin/%) "$(DESTDIR)$(BINDIR)"

install-base:
	install -d "$(DESTDIR)$(INCLUDEDIR)/airbend" "$(DESTDIR)$(LIBDIR)/pkgconfig"
	install -m 644 include/airbend/*.h "$(DESTDIR)$(INCLUDEDIR)/airbend"

$(LIBRARIES:%=install-lib%): install-lib%: lib% install-base
	install -d "$(DESTDIR)$(INCLUDEDIR)/$*"
	install -m 644 include/$*/*.h "$(DESTDIR)$(INCLUDEDIR)/$*"
	install -m 644 $(BUILD)/lib/lib$*.a $(BUILD)/lib/lib$*.so.$(VERSION) "$(DESTDIR)$(LIBDIR)"
	ln -sf lib$*.so.$(VERSION) "$(DESTDIR)$(LIBDIR)/lib$*.so.$(MAJOR)"
	ln -sf lib$*.so.$(MAJOR) "$(DESTDIR)$(LIBDIR)/lib$*.so"
	sed -e 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@INCLUDEDIR@|$(INCLUDEDIR)|' \
	    -e 's|@VERSION@|$(VERSION)|; s|@PRIVATE_LIBS@|$(LIBS_$*)|' pkgconfig/$*.pc.in \
	    > "$(DESTDIR)$(LIBDIR)/pkgconfig/$*.pc"

uninstall:
	for program in $(PROGRAMS); do rm -f "$(DESTDIR)$(BINDIR)/$$program"; done
	for header in $(patsubst include/%,%,$(wildcard include/*/*.h)); do \
	    rm -f "$(DESTDIR)$(INCLUDEDIR)/$$header"; done
	for name in $(LIBRARIES); do \
	    rm -f "$(DESTDIR)$(LIBDIR)/lib$$name.a" "$(DESTDIR)$(LIBDIR)/lib$$name.so"* \
	        "$(DESTDIR)$(LIBDIR)/pkgconfig/$$name.pc"; done
	for name in airbend $(LIBRARIES); do rmdir "$(DESTDIR)$(INCLUDEDIR)/$$name" 2>/dev/null; done; :
