"""The tutor and the checker."""

from playwright.sync_api import expect

import id3
from tests.browser import markup
from tests.browser.learner import PHONE
from tests.tables import sample_run


def test_practice_on_a_phone_names_mistakes_and_outlasts_a_refresh(visit):
    learner = visit("practice", viewport=PHONE)
    learner.choose("table", "是不是鱼")
    learner.click("继续划分")
    learner.type("answer", "0.673")
    learner.sees("用了自然对数")
    learner.type("answer", "-2/5*log2(2/5")
    learner.sees("看不懂")
    expect(learner.widget("answer").locator("input")).to_have_value("-2/5*log2(2/5")
    for answer in ("-2/5*log2(2/5)-3/5*log2(3/5)", "０．４２"):
        learner.type("answer", answer)
        learner.sees("答对了")
        expect(learner.widget("answer").locator("input")).to_have_value("")
    learner.reload()
    learner.sees("“flippers”的信息增益是多少")
    assert "0.171" not in learner(markup.MAIN).inner_text()
    learner.press("hint", 3)
    learner.click("no surfacing", within="replies")
    expect(learner(".node")).to_have_count(3)
    learner.click("继续划分")
    learner.type("answer", "0.918")
    learner.type("answer", "0.918")
    for reply in ("flippers", "叶结点：yes", "叶结点：no", "叶结点：no"):
        learner.click(reply, within="replies")
    learner.sees("12 道题中，有 10 道")


def test_a_random_table_at_the_hardest_level(visit):
    learner = visit("practice", locale="en")
    learner.press("random")
    learner.choose("level", "Every number")
    counts = [learner(f'.rows [data-mark="{mark}"]').count() for mark in "●▲"]
    assert sum(counts) == 8
    learner.widget("count_0").locator("input").fill(str(counts[0]))
    learner.type("count_1", str(counts[1]))
    learner.sees("✓ Right.")


def test_a_pasted_tree_is_drawn_and_its_fault_named(visit):
    learner = visit("practice")
    learner.click("检查我的树")
    learner.choose("table", "贷款审批")
    learner.widget("nested").locator("textarea").fill(
        "{'工作': {'否': {'信誉': {'否': '拒绝', '是': '批准'}}, '是': '批准'}}"
    )
    learner.press("check_tree")
    learner.sees("它们属于“有房子”")
    expect(learner(".node.current")).to_contain_text("信誉")


def test_text_that_is_no_tree_gets_no_verdict_and_either_language_is_read(visit):
    learner = visit("practice")
    learner.click("检查我的树")
    learner.choose("table", "贷款审批")
    for text, said in (
        ("hello world", "并不表示你的树有错"),
        ("Job = yes: approve\nJob = no\n|  House = yes: approve\n|  House = no: refuse", "✓ 正确"),
    ):
        learner.widget("nested").locator("textarea").fill(text)
        learner.press("check_tree")
        learner.sees(said)
    learner.sees("“Job”即“工作”")


def test_the_lab_notebook_comes_in_the_readers_language(visit):
    learner = visit("practice")
    learner.click("编程实验")
    assert "自己写一个 ID3" in learner.download("download_notebook").decode()
    learner.press("language")
    assert "write your own ID3" in learner.download("download_notebook").decode()


def test_in_a_notebook_a_run_is_a_player(browser):
    page = browser.new_page()
    page.set_content(id3.grow(sample_run("marry").table)._repr_html_())
    frame = page.frame_locator("iframe")
    for _ in range(3):
        frame.get_by_role("button", name="下一步").click()
    expect(frame.locator("output")).to_have_text("4 / 29")
    expect(frame.locator(".working")).to_contain_text("0.655")
    page.close()
