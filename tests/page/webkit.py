"""A second engine, the nearest to an iPhone's: WebKitGTK's MiniBrowser on a host, under Xvfb."""

import os
import shutil
import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.support.wait import WebDriverWait

from tests.page.faults import Watched
from tests.page.waiting import until

_PORT = 4444
# The driver cannot read the console, so errors are noted only from when the page has loaded.
_LISTEN = """
window.complaints = [];
const note = (...words) => complaints.push(words.join(" "));
console.error = note;
addEventListener("error", (event) => note(event.message, event.filename));
addEventListener("unhandledrejection", (event) => note("Uncaught", event.reason));
addEventListener("securitypolicyviolation", (event) => note("Forbidden:", event.violatedDirective));
"""
_NOT_YET = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementReferenceException,
)


class WebKit(Watched):
    def __init__(self, place, folder, size=(480, 800), still=False):
        browsers = sorted(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
        installed = browsers and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")
        assert installed, "WebKit is missing: apt-get install webkit2gtk-driver xvfb"
        settings = folder / ".config" / "gtk-3.0" / "settings.ini"
        settings.parent.mkdir(parents=True)
        # A page sees this as `prefers-reduced-motion`.
        settings.write_text(f"[Settings]\ngtk-enable-animations={int(not still)}\n")
        self.place = place
        self._log = folder / "log"
        self._noted = []
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(browsers[-1])
        options.add_argument("--automation")
        with ExitStack() as stack:
            log = stack.enter_context(self._log.open("w"))
            # Its one socket is an abstract one, which belongs to the host's namespace.
            xvfb = ["Xvfb", "-displayfd", "1", "-nolisten", "unix", "-screen", "0", "1920x1200x24"]
            display = self._start(
                stack, xvfb, stdout=subprocess.PIPE, stderr=log, text=True
            ).stdout.readline()
            assert display, f"Xvfb did not start: {self._log.read_text()}"
            environment = {
                "PATH": os.environ["PATH"],
                "LAN_HOSTS": os.environ["LAN_HOSTS"],
                "HOME": str(folder),
                "DISPLAY": f":{display.strip()}",
                "NO_AT_BRIDGE": "1",
                # With no graphics card, compositing is many times slower than painting.
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            driver = ["WebKitWebDriver", f"--host={place.address}", f"--port={_PORT}"]
            self._start(stack, driver, stdout=log, stderr=log, env=environment)
            until(self._is_listening, "WebKitWebDriver to listen")
            connection = RemoteConnection(client_config=ClientConfig(f"http://{place.address}:{_PORT}"))
            self.driver = webdriver.Remote(connection, options=options)
            """Selenium's."""
            stack.callback(self.driver.quit)
            self.driver.set_window_size(*size)
            self._running = stack.pop_all()

    def open(self, url):
        self._collect()
        self.driver.get("about:blank")
        self.driver.get(url)
        self.driver.execute_script(_LISTEN)

    def close(self):
        with self._running:
            self._collect()
        self._running = None

    def click(self, selector):
        """The first element that matches, as soon as it can be clicked."""
        self._once_ready(selector, lambda element: element.click())

    def type(self, selector, text):
        """A newline in the text is the Enter key."""
        self._once_ready(
            selector, lambda element: element.send_keys(text.replace("\n", webdriver.Keys.ENTER))
        )

    def evaluate(self, expression):
        """The value of some JavaScript, awaited if it is a promise."""
        return self.driver.execute_script(f"return ({expression})")

    def until(self, expression, within=60):
        return until(lambda: self.evaluate(expression), expression, within)

    def screenshot(self):
        """A PNG."""
        return self.driver.get_screenshot_as_png()

    def _complaints(self):
        if self._running:
            self._collect()
        return self._noted

    def _collect(self):
        self._noted += self.evaluate("(window.complaints || []).splice(0)")

    def _once_ready(self, selector, act):
        def attempt(driver):
            act(driver.find_element(By.CSS_SELECTOR, selector))
            return True

        WebDriverWait(self.driver, 60, 0.05, _NOT_YET).until(attempt, f"{selector} never became ready")

    def _start(self, stack, command, **options):
        process = stack.enter_context(subprocess.Popen([*self.place.prefix, *command], **options))
        stack.callback(process.terminate)
        return process

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex((self.place.address, _PORT)) == 0
