"""Using the app as a learner does."""

import re

import pandas as pd
from playwright.sync_api import expect

from app import PAGES
from tests.browser import markup

PATHS = ["", *PAGES[1:]]
TABS = {"concepts": 4, "predict": 3, "prune": 6, "practice": 3, "homework": 3}
LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}

WATCH_SOCKETS = """window.WebSocket = class extends WebSocket {
  constructor(...given) { super(...given); window.lastSocket = this; }
}"""
SMALLEST_TEXT = """root => {
  let smallest = Infinity;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const element = walker.currentNode.parentElement;
    if (!walker.currentNode.data.trim() || !element.checkVisibility() || element.closest('title')) continue;
    const scale = element.getScreenCTM?.().a ?? 1;
    smallest = Math.min(smallest, parseFloat(getComputedStyle(element).fontSize) * scale);
  }
  return smallest === Infinity ? 0 : smallest;
}"""
SIDEWAYS = "box => box.scrollWidth > box.clientWidth"


def slow_table():
    """Its tree is a chain, which takes long to grow."""
    chain = pd.DataFrame({f"x{n}": [row + n / 100 for row in range(6000)] for n in range(1, 21)})
    return chain.assign(y=["a", "b"] * 3000).to_csv(index=False).encode()


class Learner:
    def __init__(self, page):
        self.page = page

    def __call__(self, selector):
        return self.page.locator(selector)

    def settle(self):
        """Wait until the server has answered and nothing more is on its way."""
        self(markup.keyed("language")).locator("button").wait_for(state="attached")
        for _ in range(2):
            self.page.wait_for_timeout(150)
            self(f"html:not(.recalling) {markup.IDLE}").wait_for()

    def widget(self, key):
        return self(", ".join(markup.keyed(key + ending) for ending in ("", "_zh", "_en"))).locator(
            "visible=true"
        )

    def press(self, key, times=1):
        for _ in range(times):
            in_player = self(f'.player button[name="{key}"]:visible')
            self.widget(key).locator("button:visible").or_(in_player).first.click()
            self.settle()

    def click(self, text, within=None):
        scope = self.widget(within) if within else self.page
        # Labels that hold users' text carry invisible word joiners.
        pattern = re.compile(
            "^\u2060*" + "\u2060*".join(re.escape(char).replace("/", r"\/") for char in text) + "\u2060*$"
        )
        scope.get_by_text(pattern).locator("visible=true").first.click()
        self.settle()

    def choose(self, key, option):
        if key == "table":
            self.table_picker().click()
            self(".books").get_by_role("button", name=option, exact=True).click()
            self(".books").wait_for(state="detached")
            self.settle()
            return
        self(markup.keyed_from(f"{key}_")).locator('input[role="combobox"]').first.click()
        self.page.get_by_role("option").first.wait_for()
        wanted = self.page.get_by_role("option", name=option, exact=True)
        for key in ["ArrowDown"] * 25 + ["ArrowUp"] * 25:  # A long list renders only what is in sight.
            if wanted.count():
                break
            self.page.keyboard.press(key)
        wanted.click()
        self.settle()

    def type(self, key, text, then="Enter"):
        box = self.widget(key).locator("input, textarea").first
        box.fill(text)
        box.press(then)
        self.settle()

    def start_upload(self, key, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self(markup.keyed_from(key)).locator("input[type=file]").set_input_files(file)

    def upload(self, key, name, content):
        self.start_upload(key, name, content)
        self.page.wait_for_timeout(500)
        self.settle()

    def download(self, key):
        if (folded := self(f"details:not([open]):has({markup.keyed(key)}) > summary")).count():
            folded.click()
        with self.page.expect_download() as started:
            self.widget(key).locator("button:visible").first.click()
        return started.value.path().read_bytes()

    def go(self, title):
        self(markup.PAGE_LINK).get_by_text(title, exact=True).locator("visible=true").click()
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def lose_connection(self, seconds=0.0):
        """As a phone does when it sleeps. Past the server's time to live, the session is gone too."""
        self.page.context.set_offline(True)
        self.page.evaluate("lastSocket.close()")
        self(markup.CONNECTED).wait_for(state="detached")
        self.page.wait_for_timeout(1000 * seconds)
        self.page.context.set_offline(False)
        self(markup.CONNECTED).wait_for()
        self.settle()

    def open_menu(self, start):
        """One whose key ends in a number."""
        self(markup.keyed_from(start)).locator("button").first.click()

    def each_tab(self, path):
        """Open the tabs of this page in turn, stopping at each."""
        tabs = self(markup.TAB_STRIP).locator("button")
        expect(tabs).to_have_count(TABS.get(path, 0))
        yield 0
        for number in range(1, tabs.count()):
            tabs.nth(number).click()
            self.settle()
            yield number

    def paste_roster(self, text):
        self.widget("paste_roster").locator("textarea").fill(text)
        self.press("read_roster")

    def bring(self, content):
        self.open_menu("import_")
        self.upload("upload_table", "table.csv", content)

    def table_picker(self):
        return self(markup.keyed_from("table_")).locator("button:visible").first

    def table_title(self):
        return self.table_picker().locator("p").text_content().replace("\u2060", "")

    def sees(self, text, where=markup.MAIN):
        expect(self(where).first).to_contain_text(text)

    def is_at_step(self, number):
        expect(self(".player:not(.waiting) output")).to_have_text(re.compile(f"^{number} /"))

    def open_cell(self, row, column):
        """Rows and columns count from 1. The grid is a canvas, so walk to the cell with the keys."""
        self(markup.GRID_SURFACE).first.hover()  # Once the mouse has left it, it selects nothing until then.
        self(markup.GRID).locator("canvas").first.focus()
        for key in ["Control+Home", *["ArrowDown"] * (row - 1), *["ArrowRight"] * column]:
            self.page.keyboard.press(key, delay=40)
        self(markup.selected_cell(row, column)).wait_for(state="attached")
        self.page.keyboard.press("Enter")
        self(markup.OPEN_CELL).wait_for()

    def pick_cell(self, row, column, value):
        self.open_cell(row, column)
        self.page.get_by_role("option", name=value, exact=True).click()
        self.page.wait_for_timeout(300)
        self.settle()

    def type_cell(self, row, column, value, close=True):
        self.open_cell(row, column)
        self(markup.OPEN_CELL).locator("textarea").fill(value)
        if close:
            self.page.keyboard.press("Enter")
            self.page.wait_for_timeout(300)
            self.settle()
