"""The home page, in a real browser."""

from playwright.sync_api import expect

from tests.serving import Server

NODES = """nodes => Object.fromEntries(
  nodes.map(node => [node.dataset.pick, JSON.stringify(node.querySelector('rect').getBoundingClientRect())]))"""


def test_the_whole_lesson_on_one_screen(visit):
    learner = visit()
    learner(".js-plotly-plot").wait_for()
    learner(".js-plotly-plot").evaluate("chart => window.firstChart = chart")
    seen, places = {}, {}
    for step in range(1, 30):
        learner.is_at_step(step)
        seen[step] = learner(".stage").inner_text()
        for node, place in learner(".node").evaluate_all(NODES).items():
            assert places.setdefault(node, place) == place, f"node {node} moved at step {step}"
        for pane in ('[data-testid="stMain"]', ".working", ".table-pane", ".canvas"):
            assert learner(pane).evaluate(
                "e => e.scrollHeight <= e.clientHeight + 1 && e.scrollWidth <= e.clientWidth + 1"
            ), (step, pane)
        learner.page.keyboard.press("ArrowRight")
        learner.page.wait_for_timeout(60)
    assert "= 1.000" in seen[1]
    assert all(figure in seen[4] for figure in ("H(矮)", "0.592", "0.345", "0.655"))
    assert not any("0.655" in seen[step] for step in (1, 2, 3))
    assert "“脾气是否好”和“是否上进”的信息增益并列最大（0.128）。并列时取表中最靠左的一列" in seen[12]
    assert "12/12 = 100%" in seen[29]
    assert len(places) == 10
    assert learner(".js-plotly-plot").evaluate("chart => chart === window.firstChart")


def test_every_way_to_move(visit):
    learner = visit(locale="en-GB")
    for key, step in (("PageDown", 2), ("ArrowRight", 3), ("PageUp", 2), ("ArrowLeft", 1)):
        learner.page.keyboard.press(key)
        learner.is_at_step(step)
    for key, step in (("next_node", 8), ("previous_step", 7), ("last_step", 29)):
        learner.press(key)
        learner.is_at_step(step)
    learner(".node").filter(has_text="Temper").first.click()
    learner.is_at_step(8)
    learner.sees("Root › Height = short")
    track = learner(".st-key-step").bounding_box()
    learner.page.mouse.click(
        track["x"] + track["width"] * 0.7,
        learner('[data-testid="stSliderThumbValue"]').bounding_box()["y"] + 28,
    )
    expect(learner(".place")).not_to_have_text("Root › Height = short")
    learner.press("first_step")
    learner.is_at_step(1)


def test_play_runs_to_the_end_and_stops(visit):
    learner = visit()
    learner.choose("table", "是不是鱼")
    learner.press("speed", 2)
    learner(".st-key-play button").click()
    learner.sees("暂停")
    learner.is_at_step(13)
    learner.sees("播放")


def test_a_cold_deep_link_has_the_normal_navigation(visit):
    with Server() as fresh:
        learner = visit("data", url=fresh.url)
        learner.sees("0.655")
        learner.go("建树")
        learner.is_at_step(1)
