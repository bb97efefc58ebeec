"""Using the app as a learner does."""

import re

from playwright.sync_api import expect

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}

WATCH_SOCKETS = """window.WebSocket = class extends WebSocket {
  constructor(...given) { super(...given); window.lastSocket = this; }
}"""


class Learner:
    def __init__(self, page):
        self.page = page

    def __call__(self, selector):
        return self.page.locator(selector)

    def settle(self):
        """Wait until the server has answered and nothing more is on its way."""
        self(".st-key-language button").wait_for(state="attached")
        for _ in range(2):
            self.page.wait_for_timeout(150)
            self('html:not(.recalling) [data-test-script-state="notRunning"]').wait_for()

    def widget(self, key):
        return self(f".st-key-{key}, .st-key-{key}_zh, .st-key-{key}_en").locator("visible=true")

    def press(self, key, times=1):
        for _ in range(times):
            self.widget(key).locator("button:visible").first.click()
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
        self(f'[class*="st-key-{key}_"] input[role="combobox"]').first.click()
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

    def upload(self, key, name, content):
        self(f'[class*="st-key-{key}"] input[type=file]').set_input_files(
            {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        )
        self.page.wait_for_timeout(500)
        self.settle()

    def download(self, key):
        with self.page.expect_download() as started:
            self.widget(key).locator("button:visible").first.click()
        return started.value.path().read_bytes()

    def go(self, title):
        self('[data-testid="stTopNavLink"]').get_by_text(title, exact=True).locator("visible=true").click()
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def lose_connection(self, seconds=0.0):
        """As a phone does when it sleeps. Past the server's time to live, the session is gone too."""
        self.page.context.set_offline(True)
        self.page.evaluate("lastSocket.close()")
        self('[data-test-connection-state="CONNECTED"]').wait_for(state="detached")
        self.page.wait_for_timeout(1000 * seconds)
        self.page.context.set_offline(False)
        self('[data-test-connection-state="CONNECTED"]').wait_for()
        self.settle()

    def bring(self, content):
        self('[class*="st-key-import_"] button').first.click()
        self.upload("upload_table", "table.csv", content)

    def table_title(self):
        return self('[class*="st-key-table_"] input').first.input_value()

    def sees(self, text, where='[data-testid="stMain"]'):
        expect(self(where).first).to_contain_text(text)

    def is_at_step(self, number):
        expect(self('[data-testid="stSliderThumbValue"]')).to_have_text(re.compile(f"^{number} /"))

    def open_cell(self, row, column):
        """Rows and columns count from 1. The grid is a canvas, so walk to the cell with the keys."""
        self(
            ".stDataFrame .dvn-scroller"
        ).first.hover()  # Once the mouse has left it, it selects nothing until then.
        self(".stDataFrame canvas").first.focus()
        for key in ["Control+Home", *["ArrowDown"] * (row - 1), *["ArrowRight"] * column]:
            self.page.keyboard.press(key, delay=40)
        self(f'#glide-cell-{column + 1}-{row - 1}[aria-selected="true"]').wait_for(state="attached")
        self.page.keyboard.press("Enter")
        self("#portal .gdg-clip-region").wait_for()

    def pick_cell(self, row, column, value):
        self.open_cell(row, column)
        self.page.get_by_role("option", name=value, exact=True).click()
        self.page.wait_for_timeout(300)
        self.settle()

    def type_cell(self, row, column, value, close=True):
        self.open_cell(row, column)
        self("#portal textarea").fill(value)
        if close:
            self.page.keyboard.press("Enter")
            self.page.wait_for_timeout(300)
            self.settle()
