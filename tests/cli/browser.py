"""Headless Chromium, driven through its DevTools protocol on a pipe."""

import base64
import json
import os
import subprocess

from harness import needs_program

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--window-size=1280,860",
         "--remote-debugging-pipe"]
KEY_CODES = {"Backspace": 8, "Tab": 9, "Enter": 13, " ": 32, "End": 35, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39,
             "ArrowDown": 40, "Delete": 46}
SHIFT = 8


class Browser:
    """One tab. `events` gathers what the page did: its requests and its exceptions."""

    def __init__(self, profile):
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        # The protocol is read from descriptor 3 and written to descriptor 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", needs_program("chromium"),
             *FLAGS, *as_root, f"--user-data-dir={profile}", "about:blank"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.unread, self.events, self.calls, self.session = b"", [], 0, {}
        tab = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=tab, flatten=True)
        for domain in ["Page", "Runtime", "Network"]:
            self.call(f"{domain}.enable")

    def close(self):
        self.process.stdin.close()  # which makes it quit
        self.process.stdout.read()
        self.process.stdout.close()
        self.process.wait()

    def receive(self):
        while b"\0" not in self.unread:
            more = self.process.stdout.read1()
            if not more:
                raise EOFError("Chromium has quit")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method, **params):
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while (reply := self.receive()).get("id") != self.calls:
            continue
        assert "error" not in reply, reply
        return reply["result"]

    def heard(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, path):
        self.call("Page.setLifecycleEventsEnabled", enabled=True)
        loader = self.call("Page.navigate", url=path.as_uri())["loaderId"]
        while not any(event["name"] == "load" and event["loaderId"] == loader
                      for event in self.heard("Page.lifecycleEvent")):
            self.receive()

    def evaluate(self, expression):
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def texts(self, selector):
        return self.evaluate(f"[...document.querySelectorAll({selector!r})].map(each => each.textContent)")

    def wait_for(self, condition):
        self.evaluate(f"new Promise(done => {{ const look = () => ({condition}) ? done() : setTimeout(look, 10); look(); }})")

    def reload(self):
        loads = len(self.heard("Page.loadEventFired"))
        self.call("Page.reload")
        while len(self.heard("Page.loadEventFired")) == loads:
            self.receive()

    def back(self):
        self.evaluate("new Promise(done => { addEventListener('popstate', () => done(), {once: true}); history.back(); })")

    def become(self, width, height, is_phone):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=is_phone)
        self.call("Emulation.setTouchEmulationEnabled", enabled=is_phone)

    def places(self, selector, *shares):
        """Places given as shares of an element's width and height, once it is in view."""
        box = self.evaluate(f"(it => (it.scrollIntoView({{block: 'nearest'}}), it.getBoundingClientRect().toJSON()))"
                            f"(document.querySelector({selector!r}))")
        return [{"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]} for x, y in shares]

    def drag(self, selector, start, end, modifiers=0):
        for kind, place in zip(["mousePressed", "mouseMoved", "mouseReleased"], self.places(selector, start, end, end),
                               strict=True):
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, modifiers=modifiers, **place)

    def swipe(self, selector, start, end):
        """With a finger."""
        path = [[a + (b - a) * step / 4 for a, b in zip(start, end, strict=True)] for step in range(5)]
        for step, place in enumerate(self.places(selector, *path)):
            self.call("Input.dispatchTouchEvent", type="touchMove" if step else "touchStart", touchPoints=[place])
        self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def click(self, selector):
        self.drag(selector, (0.5, 0.5), (0.5, 0.5))

    def press(self, *keys, modifiers=0):
        for key in keys:
            text = {"Enter": "\r"}.get(key, key if len(key) == 1 else "")
            code = KEY_CODES.get(key, ord(key.upper()) if key.isalnum() and len(key) == 1 else 0)
            for kind in "keyDown", "keyUp":
                self.call("Input.dispatchKeyEvent", type=kind, key=key, text=text if kind == "keyDown" else "",
                          windowsVirtualKeyCode=code, modifiers=modifiers)

    def tab_to(self, selector):
        for _ in range(60):
            if self.evaluate(f"document.activeElement.matches({selector!r})"):
                return
            self.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    def screenshot(self):
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])
