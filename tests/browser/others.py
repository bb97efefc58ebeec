"""WebKit and Firefox as people install them. Playwright drives only its own builds of these, so Selenium does it."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser import markup
from tests.browser.learner import LAPTOP

PROGRAMS = {"webkit": ("WebKitWebDriver", "Xvfb"), "firefox": ("firefox-esr", "geckodriver")}
# The players are in shadow roots, which a selector does not enter.
FIND = """const within = root => [root, ...[...root.querySelectorAll('*')].flatMap(
  element => element.shadowRoot ? within(element.shadowRoot) : [])];
return within(document).flatMap(root => [...root.querySelectorAll(arguments[0])])
  .find(element => element.textContent.replaceAll('\\u2060', '').includes(arguments[1])
    && (arguments[2] || element.getClientRects().length))"""


def missing(name):
    return [program for program in PROGRAMS[name] if not shutil.which(program)]


@contextmanager
def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    with webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit(downloads):
    """It has no headless mode, so it gets a screen of its own."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(downloads)}
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk*/MiniBrowser")))
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
            with webdriver.WebKitGTK(options=options, service=service) as driver:
                yield driver
        finally:
            screen.terminate()


class Visitor:
    """Like `Learner`, it waits for whatever it is asked to find."""

    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(**LAPTOP)

    def until(self, is_so, what):
        return WebDriverWait(self.driver, 30, 0.1, [WebDriverException]).until(lambda _: is_so(), what)

    def sees(self, text, where=markup.MAIN, hidden=False):
        return self.until(lambda: self.driver.execute_script(FIND, where, text, hidden), f"{text} in {where}")

    def click(self, where, text=""):
        self.until(lambda: self.sees(text, where).click() is None, f"a click on {text} in {where}")

    def keys(self, *keys):
        for key in keys:
            webdriver.ActionChains(self.driver).send_keys(key).pause(0.1).perform()

    def answer(self, text):
        box = self.sees("", "#answer")
        box.clear()
        box.send_keys(text + webdriver.Keys.ENTER)

    def type_cell(self, row, column, text):
        """The grid is a canvas, so walk to the cell with the keys, as `Learner` does."""
        keys = webdriver.Keys
        self.click(markup.GRID_SURFACE)
        self.keys(*[keys.UP] * 3, *[keys.LEFT] * 4, *[keys.DOWN] * (row - 1), *[keys.RIGHT] * column)
        self.sees("", markup.selected_cell(row, column), hidden=True)
        self.keys(keys.ENTER)
        self.sees("", f"{markup.OPEN_CELL} textarea").send_keys(keys.CONTROL, "a")
        self.keys(*text, keys.ENTER)
