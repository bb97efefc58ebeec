"""From a click to the painted result, in a real browser."""

from playwright.sync_api import sync_playwright

from id3.samples import samples
from tests.benchmarks.timing import heading, p50_p95, row
from tests.browser.learner import LAPTOP, Learner
from tests.serving import Server, launch

# The stage and its chart change in one task; a timer set from the next animation frame fires after the paint.
CLICK_TO_PAINT = """key => new Promise(done => {
  const start = performance.now();
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
  });
  watcher.observe(document.querySelector('.stage'), {childList: true, subtree: true});
  document.querySelector(`.st-key-${key} button`).click();
})"""


def step_through(learner, name):
    learner(".js-plotly-plot").first.wait_for()
    steps = int(learner('[data-testid="stSliderThumbValue"]').inner_text().split("/")[1])
    times = []
    for _ in range(min(steps - 1, 60)):
        learner.page.wait_for_timeout(250)
        times.append(learner.page.evaluate(CLICK_TO_PAINT, "next_step"))
    row(name, len(times), *p50_p95(times))
    return times


def run(seed, files):
    with Server() as server, sync_playwright() as playwright:
        learner = Learner(launch(playwright).new_page(locale="en", viewport=LAPTOP))
        learner.page.goto(server.url)
        learner.settle()
        heading("Click to paint (ms)", "Table", "Clicks", "p50", "p95")
        times = []
        for name, sample in samples().items():
            learner.choose("table", sample.title["en"])
            times += step_through(learner, name)
        row("all samples", len(times), *p50_p95(times))
