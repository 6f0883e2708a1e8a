"""Runs Firefox or WebKit, and relays WebDriver commands to it, one line of JSON each way.

`tools.drivers` starts this in a network namespace of its own. Only loopback exists there, so the
browser can reach nothing, and the fixed ports cannot clash with anyone's.
"""

import fcntl
import http.client
import json
import os
import socket
import struct
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

LOOPBACK = "127.0.0.1"
# WebDriver's commands, as Marionette names them and as HTTP does.
COMMANDS = {
    "NewSession": "",
    "Navigate": "/url",
    "ExecuteScript": "/execute/sync",
    "PerformActions": "/actions",
    "SetWindowRect": "/window/rect",
}
# Each browser's toolbar would keep its window wider than a phone, so the style sheets shrink it.
SETTINGS = {
    "firefox/user.js": """
        user_pref("dom.w3c_touch_events.enabled", 1);
        user_pref("toolkit.legacyUserProfileCustomizations.stylesheets", true);
    """,
    "firefox/chrome/userChrome.css": """
        :root { min-width: 0 !important; }
        #navigator-toolbox { display: none !important; }
    """,
    ".config/gtk-3.0/gtk.css": "* { min-width: 0; padding: 0; margin: 0; }",
}


def raise_loopback() -> None:
    set_flags, up = 0x8914, 1  # SIOCSIFFLAGS and IFF_UP
    with socket.socket() as handle:
        fcntl.ioctl(handle, set_flags, struct.pack("16sH22x", b"lo", up))


def serve(command: list[str], port: int) -> socket.socket:
    """Start a program, and connect to it once it listens."""
    program = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=sys.stderr)
    deadline = time.monotonic() + 90
    while program.poll() is None and time.monotonic() < deadline:
        try:
            return socket.create_connection((LOOPBACK, port), timeout=120)
        except ConnectionRefusedError:
            time.sleep(0.1)
    raise RuntimeError(f"{command[0]} did not start.")


class Firefox:
    """Speaks Marionette, which is built into Firefox, so that no geckodriver is needed."""

    def __init__(self) -> None:
        profile = Path.home() / "firefox"
        options = ["--headless", "--marionette", "--no-remote", "--profile", str(profile)]
        self.stream = serve(["firefox", *options], 2828).makefile("rwb")
        self.receive()  # its greeting

    def receive(self) -> Any:  # noqa: ANN401
        size = b"".join(iter(lambda: self.stream.read(1).strip(b":"), b""))
        return json.loads(self.stream.read(int(size)))

    def send(self, command: str, arguments: dict[str, Any]) -> dict[str, Any]:
        message = json.dumps([0, 0, f"WebDriver:{command}", arguments]).encode()
        self.stream.write(b"%d:%b" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        return {"error": error} if error else {"value": (result or {}).get("value", result)}


class WebKit:
    def __init__(self) -> None:
        # The display has no socket file, which other namespaces would share.
        screen = ["-screen", "0", "1920x1200x24", "-nolisten", "unix", "-displayfd", "1"]
        self.display = subprocess.Popen(["Xvfb", *screen], stdout=subprocess.PIPE, text=True)
        assert self.display.stdout
        os.environ["DISPLAY"] = f":{int(self.display.stdout.readline())}"
        os.environ |= {"GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        serve(["WebKitWebDriver", "--port=4444"], 4444).close()
        self.session = "/session"

    def send(self, command: str, arguments: dict[str, Any]) -> dict[str, Any]:
        connection = http.client.HTTPConnection(LOOPBACK, 4444, timeout=120)
        connection.request("POST", self.session + COMMANDS[command], json.dumps(arguments))
        response = connection.getresponse()
        value = json.load(response)["value"]
        if response.status != 200:
            return {"error": value}
        if command == "NewSession":
            self.session += f"/{value['sessionId']}"
        return {"value": value}


def main(name: str, home: str) -> None:
    if [interface for _, interface in socket.if_nameindex()] != ["lo"]:
        raise SystemExit("There is a network here. Use tools.drivers, which takes it away.")
    raise_loopback()
    os.environ["HOME"] = home
    for path, text in SETTINGS.items():
        Path(home, path).parent.mkdir(parents=True, exist_ok=True)
        Path(home, path).write_text(text)
    browser = Firefox() if name == "firefox" else WebKit()
    for line in sys.stdin:
        print(json.dumps(browser.send(*json.loads(line))), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
