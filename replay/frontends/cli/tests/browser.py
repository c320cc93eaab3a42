"""Drives headless Chromium over its DevTools pipe, and Firefox over its Marionette port."""

import json
import os
import select
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

NAMES = ("chromium", "google-chrome", "chromium-browser")
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
         "--disable-background-networking", "--disable-component-update", "--disable-sync",
         "--disable-dev-shm-usage", "--host-resolver-rules=MAP * ~NOTFOUND",
         "--remote-debugging-pipe"]
KEY_CODES = {"Enter": 13, "Escape": 27, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowRight": 39}
PATIENCE = 120  # Seconds after which the browser has hung.


class Browser:
    """One tab. `complaints` gathers its errors and console messages, `requests` what it fetched."""

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not self.value(f"Boolean({condition})"):
            if self.complaints or time.monotonic() > deadline:
                raise AssertionError(f"never true: {condition}\n{self.complaints}")
            time.sleep(0.02)

    def each(self, selector, expression):
        """The expression's value for each `node` that matches."""
        return self.value(
            f"[...document.querySelectorAll({json.dumps(selector)})].map(node => {expression})")

    def texts(self, selector):
        return self.each(selector, "node.textContent")

    def load(self, url):
        for address in ("about:blank", url):
            self.navigate(address)
            self.wait_for(f"document.URL.startsWith({json.dumps(address.split('#')[0])})"
                          " && document.readyState === 'complete'")

    def click(self, selector, text=""):
        x, y = self.value(f"""(() => {{
            const node = [...document.querySelectorAll({json.dumps(selector)})]
                .find(each => each.textContent.includes({json.dumps(text)}));
            node.scrollIntoView({{block: "center"}});
            const box = node.getBoundingClientRect();
            return [box.x + Math.min(box.width / 2, 10), box.y + box.height / 2];
        }})()""")
        self.click_at(x, y)

    def choose(self, selector, value):
        self.value(f"""(() => {{
            const node = document.querySelector({json.dumps(selector)});
            node.value = {json.dumps(value)};
            node.dispatchEvent(new Event("input", {{bubbles: true}}));
        }})()""")


class Chromium(Browser):
    def __init__(self):
        program = next(filter(None, map(shutil.which, NAMES)), None)
        if not program:
            raise RuntimeError(f"the HTML report's test needs one of: {', '.join(NAMES)}")
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.log = tempfile.TemporaryFile()
        flags = [*FLAGS, f"--user-data-dir={self.profile.name}"]
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        # Chromium reads commands from descriptor 3 and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh", program, *flags],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self.log)
        self.unread, self.calls, self.session = b"", 0, {}
        self.complaints, self.requests = [], []
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **tab, flatten=True)
        for domain in ("Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.resize(1280, 900)

    def close(self):
        try:
            self.process.communicate(timeout=PATIENCE)  # It leaves when its pipe closes.
        finally:
            self.process.kill()
            self.log.close()
            self.profile.cleanup()

    def receive(self):
        pipe = self.process.stdout.fileno()
        while b"\0" not in self.unread:
            more = select.select([pipe], [], [], PATIENCE)[0] and os.read(pipe, 1 << 20)
            if not more:
                self.log.seek(0)
                raise RuntimeError(f"the browser stopped answering: {self.log.read()[-2000:]}")
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def call(self, method, **params):
        self.calls += 1
        command = {"id": self.calls, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(command).encode() + b"\0")
        self.process.stdin.flush()
        while (message := self.receive()).get("id") != self.calls:
            event = message.get("method")
            if event in ("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"):
                self.complaints.append(message["params"])
            elif event == "Network.requestWillBeSent":
                self.requests.append(message["params"]["request"]["url"])
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def value(self, expression):
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True,
                          awaitPromise=True)
        if "exceptionDetails" in reply:
            raise AssertionError(f"{expression}: {reply['result'].get('description')}")
        return reply["result"].get("value")

    def resize(self, width, height):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)

    def navigate(self, url):
        self.call("Page.navigate", url=url)

    def go_back(self):
        history = self.call("Page.getNavigationHistory")
        self.call("Page.navigateToHistoryEntry",
                  entryId=history["entries"][history["currentIndex"] - 1]["id"])

    def click_at(self, x, y):
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def press(self, *keys):
        for key in keys:
            code = KEY_CODES.get(key) or ord(key.upper())
            text = "" if key in KEY_CODES else key
            self.call("Input.dispatchKeyEvent", type="keyDown", key=key, text=text,
                      windowsVirtualKeyCode=code)
            self.call("Input.dispatchKeyEvent", type="keyUp", key=key, windowsVirtualKeyCode=code)


class Firefox(Browser):
    """It reports no complaints and no requests. It has no network: it may not look up a name, and
    its proxy is a port of ours on which nothing listens."""

    PROGRAM = shutil.which("firefox-esr") or shutil.which("firefox")
    KEYS = {"Enter": "\ue007", "Escape": "\ue00c", "End": "\ue010", "Home": "\ue011",
            "ArrowLeft": "\ue012", "ArrowRight": "\ue014"}

    def __init__(self):
        self.complaints, self.requests = [], []
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.nowhere = socket.socket()
        self.nowhere.bind(("127.0.0.1", 0))
        settings = {"marionette.port": 0, "network.dns.disabled": True, "network.proxy.type": 1,
                    "network.proxy.socks": "127.0.0.1", "network.proxy.socks_remote_dns": True,
                    "network.proxy.socks_port": self.nowhere.getsockname()[1],
                    "network.proxy.failover_direct": False, "network.proxy.allow_bypass": False,
                    "datareporting.policy.dataSubmissionEnabled": False}
        folder = Path(self.profile.name)
        (folder / "user.js").write_text("".join(
            f"user_pref({json.dumps(key)}, {json.dumps(value)});\n"
            for key, value in settings.items()))
        self.process = subprocess.Popen(
            [self.PROGRAM, "--headless", "--marionette", "--no-remote", "--profile", folder],
            env={**os.environ, "HOME": str(folder)}, stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL)
        try:
            self.connect(folder / "MarionetteActivePort")
        except BaseException:
            self.process.kill()
            raise

    def connect(self, port_file):
        deadline = time.monotonic() + PATIENCE
        while not (port_file.exists() and port_file.read_text()):
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError("Firefox did not start")
            time.sleep(0.1)
        with socket.create_connection(("127.0.0.1", int(port_file.read_text())), PATIENCE) as link:
            self.link = link.makefile("rwb")
        self.receive()
        self.call("NewSession")
        self.resize(1280, 900)

    def close(self):
        self.process.kill()
        self.process.wait()
        self.link.close()
        self.nowhere.close()
        self.profile.cleanup()

    def receive(self):
        size = b""
        while (digit := self.link.read(1)).isdigit():
            size += digit
        return json.loads(self.link.read(int(size)))

    def call(self, command, **params):
        message = json.dumps([0, 1, f"WebDriver:{command}", params]).encode()
        self.link.write(b"%d:%s" % (len(message), message))
        self.link.flush()
        _, _, error, result = self.receive()
        if error:
            raise AssertionError(f"{command} {params}: {error['message']}")
        return result

    def value(self, expression):
        return self.call("ExecuteScript", script=f"return ({expression})", args=[])["value"]

    def resize(self, width, height):
        self.call("SetWindowRect", width=width, height=height)

    def navigate(self, url):
        self.call("Navigate", url=url)

    def go_back(self):
        self.call("Back")

    def click_at(self, x, y):
        self.call("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": [
            {"type": "pointerMove", "x": round(x), "y": round(y)},
            {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]}])

    def press(self, *keys):
        self.call("PerformActions", actions=[{"type": "key", "id": "keys", "actions": [
            {"type": kind, "value": self.KEYS.get(key, key)}
            for key in keys for kind in ("keyDown", "keyUp")]}])
