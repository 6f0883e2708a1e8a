"""Drive Firefox and WebKit, with no network. Run this module to install them where it may."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .browser import apt_install, root_on_debian

REQUIRED = "NNCHAP_REQUIRE_BROWSERS"
# For each browser, Debian's packages and their programs.
BROWSERS = {
    "firefox": {"firefox-esr": "firefox"},
    "webkit": {"webkit2gtk-driver": "WebKitWebDriver", "xvfb": "Xvfb"},
}
# No network. And when the first process ends, so do all that it started.
ISOLATE = ["unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"]


def missing(name: str) -> list[str]:
    return [package for package, program in BROWSERS[name].items() if not shutil.which(program)]


def obstacle(name: str) -> str | None:
    """Why this browser cannot run here, if it cannot."""
    if not shutil.which("unshare"):
        return f"{name} cannot run here: it needs Linux and `unshare`, to keep it off the network."
    if packages := missing(name):
        return f"{name} is not installed. On Debian: sudo apt-get install {' '.join(packages)}"
    trial = subprocess.run([*ISOLATE, "true"], capture_output=True, text=True)
    if trial.returncode:
        return f"{name} cannot be kept off the network here: {trial.stderr.strip()}"
    return None


class Driver:
    """One window. Places are in CSS pixels from its top left corner."""

    def __init__(self, name: str, relay: subprocess.Popen[str], log: Path) -> None:
        self.name, self.relay, self.log = name, relay, log
        self.send("NewSession", capabilities={})
        self.send("Navigate", url="about:blank")

    def send(self, command: str, **arguments: object) -> Any:  # noqa: ANN401
        """One of the commands in `tools.offline.COMMANDS`."""
        assert self.relay.stdin
        assert self.relay.stdout
        with suppress(BrokenPipeError):
            print(json.dumps([command, arguments]), file=self.relay.stdin, flush=True)
        if not (line := self.relay.stdout.readline()):
            raise RuntimeError(f"{self.name} stopped:\n{self.log.read_text()[-2000:]}")
        answer = json.loads(line)
        if error := answer.get("error"):
            raise RuntimeError(f"{self.name}: {error['error']}: {error['message']}")
        return answer["value"]

    def evaluate(self, function: str, *arguments: object) -> Any:  # noqa: ANN401
        """What a JavaScript function returns, or what its promise gives."""
        script = f"return ({function})(...arguments)"
        return self.send("ExecuteScript", script=script, args=arguments)

    def wait(self, function: str, *arguments: object, seconds: float = 60) -> None:
        deadline = time.monotonic() + seconds
        while not self.evaluate(function, *arguments):
            if time.monotonic() > deadline:
                raise RuntimeError(f"{self.name}: still false after {seconds} s: {function}")
            time.sleep(0.1)

    def settle(self) -> None:
        self.evaluate(
            "async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame) }"
        )

    def open(self, url: str) -> None:
        """Load a page afresh, and wait for its mathematics and fonts."""
        self.send("Navigate", url="about:blank")
        self.send("Navigate", url=url)
        self.evaluate("async () => { await document.fonts.ready }")
        self.settle()

    def resize(self, width: int, height: int) -> None:
        """The size is the page's, without the toolbar."""
        across, down = self.evaluate("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.send("SetWindowRect", width=width + across, height=height + down)
        self.wait("(w, h) => innerWidth === w && innerHeight === h", width, height, seconds=10)

    def touch(self, *places: tuple[float, float]) -> None:
        """Tap one place, or drag through several. WebKit's driver makes the finger a mouse."""
        first, *rest = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in places]
        down, up = [{"type": kind, "button": 0} for kind in ["pointerDown", "pointerUp"]]
        finger = {"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}}
        self.send("PerformActions", actions=[finger | {"actions": [first, down, *rest, up]}])
        self.settle()


@contextmanager
def launch(name: str) -> Iterator[Driver]:
    if reason := obstacle(name):
        raise RuntimeError(reason)
    script = Path(__file__).with_name("offline.py")
    with TemporaryDirectory() as home, open(Path(home, "log"), "w") as log:
        relay = subprocess.Popen(
            [*ISOLATE, sys.executable, script, name, home],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
            # Nothing of the desktop's, such as its display, its bus or a proxy.
            env={"PATH": os.environ["PATH"], "TMPDIR": home, "LANG": "C.UTF-8"},
        )
        try:
            yield Driver(name, relay, Path(log.name))
        finally:
            try:
                relay.communicate(timeout=10)
            finally:
                relay.kill()


def main() -> None:
    packages = [package for name in BROWSERS for package in missing(name)]
    if packages and root_on_debian():
        with suppress(subprocess.CalledProcessError):  # what is still missing is said below
            apt_install("--no-install-recommends", *packages)
    for reason in filter(None, map(obstacle, BROWSERS)):
        if os.environ.get(REQUIRED):
            raise SystemExit(f"{reason}\n{REQUIRED} is set, so its tests may not be skipped.")
        print(f"{reason}\nIts tests will be skipped.")


if __name__ == "__main__":
    main()
