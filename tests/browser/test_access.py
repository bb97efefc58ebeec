"""axe-core on every page in both themes, and the keyboard alone."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.learner import PATHS

WCAG_AA = {"runOnly": {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]}}


def faults(learner):
    found = Axe().run(learner.page, options=WCAG_AA).response["violations"]
    return [
        (rule["id"], node["html"][:160], node["failureSummary"][-170:])
        for rule in found
        for node in rule["nodes"]
    ]


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("path", PATHS)
def test_axe_finds_nothing(visit, path, theme):
    learner = visit(path, color_scheme=theme)
    if not path:
        learner.press("next_node")
        learner.press("next_step", 4)
    found = [fault for _ in learner.each_tab(path) for fault in faults(learner)]
    assert not found, "\n".join(map(str, dict.fromkeys(found)))


def test_the_keyboard_alone_reaches_a_node(visit):
    learner = visit()
    for _ in range(7):
        learner.page.keyboard.press("ArrowRight")
        learner.settle()
    learner.is_at_step(8)
    for _ in range(40):
        learner.page.keyboard.press("Tab")
        if learner(".node:focus").count():
            break
    learner.page.keyboard.press("Enter")
    learner.is_at_step(1)
