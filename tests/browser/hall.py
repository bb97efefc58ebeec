"""Leading a live class, and joining it on phones."""

from tests.browser.learner import PHONE, Learner

WATCH_STREAMS = """window.EventSource = class extends EventSource {
  constructor(...given) { super(...given); window.lastStream = this; }
}"""


class Hall:
    def __init__(self, browser):
        self.browser, self.contexts, self.faults = browser, [], []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for context in self.contexts:
            context.close()
        assert not self.faults

    def start(self, lecturer, begin=True):
        self.lecturer = lecturer
        lecturer.press("start_class")
        self.address = "http://" + lecturer(".invitation .address").text_content()
        if begin:
            self.do("begin")
        return lecturer

    def do(self, name):
        self.lecturer(f'[data-do="{name}"]').click()

    def press(self, key, times=1):
        for _ in range(times):
            self.lecturer.page.keyboard.press(key)
            self.lecturer.page.wait_for_timeout(150)

    def ask(self, about):
        self.lecturer(".offers").get_by_text(about).click()
        self.lecturer(".turnout").wait_for()

    def phone(self, address=None, host="127.0.0.1", joins=True):
        self.contexts.append(self.browser.new_context(locale="zh-CN", viewport=PHONE))
        page = self.contexts[-1].new_page()
        page.add_init_script(WATCH_STREAMS)
        page.on("pageerror", lambda error: self.faults.append(error))
        page.goto((address or self.address).replace("127.0.0.1", host))
        if joins:
            page.locator(".sentence").wait_for()
        return Learner(page)

    def answer(self, phone, text, taken=True):
        phone("#answer").fill(text)
        phone("#answer").press("Enter")
        if taken:
            phone.sees(text, ".own .receipt")

    def sleep(self, phone):
        """Its stream dies without a word."""
        phone.page.evaluate("lastStream.close()")

    def wake(self, phone):
        phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
