"""A phone: a Chromium of its own on its own host, with a finger, and storage that outlasts it."""

import shlex
import shutil
from pathlib import Path
from urllib.parse import urlsplit

from tests.page.faults import Watched
from tests.page.waiting import until

UPRIGHT = (360, 640)
SIDEWAYS = (640, 360)
TABLET = (820, 1180)
TELEVISION = (1920, 1080)
STILL = {"reduced_motion": "reduce"}
"""With no graphics card, motion is most of what a browser costs."""

# The same engine with no browser round it. It starts in a fraction of the time.
_SHELL = "chromium-headless-shell"
# Painting is quicker than imitating a graphics card.
_NO_GRAPHICS_CARD = ["--disable-gpu", "--disable-software-rasterizer"]
_LEAN = ["--single-process", "--js-flags=--max-opt=1"]
# With no memory for tiles, a page is laid out and takes taps, but no pixel of it is filled in.
_UNPAINTED = ["--force-gpu-mem-available-mb=0"]
_AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


class Phone(Watched):
    """Notes console errors, breaches of the page's policy among them, and requests to other origins."""

    def __init__(
        self, playwright, place, folder, size=UPRIGHT, touch=True, lean=False, painted=True, **options
    ):
        """`options` are those of a Playwright context, such as `reduced_motion="reduce"`."""
        chromium = shutil.which(_SHELL) or shutil.which("chromium") or shutil.which("google-chrome")
        assert chromium, f"Chromium is missing: apt-get install {_SHELL}"
        flags = _NO_GRAPHICS_CARD + _LEAN * (lean and chromium.endswith(_SHELL)) + _UNPAINTED * (not painted)
        folder.mkdir()
        launcher = folder / "chromium"
        launcher.write_text(f'#!/bin/sh\nexec {shlex.join([*place.prefix, chromium])} "$@"\n')
        launcher.chmod(0o755)
        self.place = place
        self.page = None
        """Playwright's, while the browser is open."""
        self._launch = lambda: playwright.chromium.launch_persistent_context(
            folder / "profile",
            executable_path=launcher,
            args=flags,
            viewport={"width": size[0], "height": size[1]},
            has_touch=touch,
            is_mobile=touch,
            **options,
        )
        self._touch = touch
        self._context = None
        self._origins = set()
        self._noted = []

    def open(self, url):
        """Starts the browser if it is closed, and goes there, as after a scan. Returns the page."""
        if self._context is None:
            self._context = self._launch()
            self._context.set_default_timeout(60_000)
            self._context.on("console", self._on_console)
            self._context.on("weberror", lambda thrown: self._noted.append(f"Uncaught {thrown.error.stack}"))
            self._context.on("request", self._on_request)
            self.page = self._context.pages[0]
        self._origins.add(urlsplit(url)[:2])
        # An address that differs only in its fragment would not be loaded afresh.
        self.page.goto("about:blank")
        self.page.goto(url)
        return self.page

    def close(self):
        """Quits the browser. What it stored is there when it is next opened."""
        if self._context is not None:
            self._context.close()
        self._context = self.page = None

    def click(self, selector):
        """The first element that matches, once nothing covers it. With a finger, if there is one."""
        element = self.page.locator(selector).first
        (element.tap if self._touch else element.click)()

    def type(self, selector, text):
        """A newline at the end of the text is the Enter key."""
        self.page.fill(selector, text.removesuffix("\n"))
        if text.endswith("\n"):
            self.page.press(selector, "Enter")

    def evaluate(self, expression):
        return self.page.evaluate(expression)

    def until(self, expression, within=60):
        """The first true value of some JavaScript. The page's policy forbids Playwright's own way to wait."""
        return until(lambda: self.page.evaluate(expression), expression, within)

    def _complaints(self):
        return self._noted

    def _on_console(self, message):
        if message.type == "error":
            self._noted.append(f"{message.text} ({message.location['url']})")

    def _on_request(self, request):
        url = urlsplit(request.url)
        if url.scheme not in ("data", "blob") and url[:2] not in self._origins:
            self._noted.append(f"A request to another origin: {request.url}")


def axe(page):
    """What axe-core finds serious or critical, a line for each element."""
    assert _AXE.exists(), "axe-core is missing: npm install"
    # Evaluated, since the page's policy would refuse a script tag.
    page.evaluate(f"() => {{ if (!window.axe) {{ {_AXE.read_text('utf-8')}\n}} }}")
    found = page.evaluate(
        "axe.run({ preload: false, resultTypes: ['violations'] }).then((all) => all.violations)"
    )
    return [
        f"{violation['id']}: {node['html']}: {node['failureSummary']}"
        for violation in found
        for node in violation["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
