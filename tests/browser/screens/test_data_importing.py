"""Tables in."""

from playwright.sync_api import expect

from id3.reading.text.encoding import encoding_label
from tests.benchmarks.tables import made
from tests.browser import markup
from tests.browser.learner import slow_table
from tests.tables import SYNTAX


def test_an_awkward_file_opens_with_its_guesses_in_sight(visit):
    learner = visit("data")
    learner.bring(
        "第三次作业\n\n编号,天气,有风,打球\n1,晴,是,去\n2,雨,是,不去\n3,晴,否,去\n4,雨,否,不去\n".encode(
            "gbk"
        ),
    )
    learner.sees("已读入 4 行、4 列")
    learner.sees("“编号”每行都不同")
    learner.click("编号", within="used")
    expect(learner(".node").first).to_contain_text("编号")
    learner.click("第一行是表头")
    learner.sees("已读入 5 行")


def test_a_refused_file_leaves_the_table(visit):
    learner = visit("data", locale="en")
    learner.bring(b'A,B,y\np,u,yes\nq,"v,no\nr,w,no\n')
    learner.sees("ine 3")
    learner.bring(b'{"format": "id3-classroom/lesson", "version": 99}')
    learner.sees("newer ID3 Classroom")
    learner.sees("0.655")


def test_pasted_syntax_is_shown_as_typed_on_every_page(visit):
    learner = visit("data")
    learner.open_menu("import_")
    values = [text for text in SYNTAX if '"' not in text][:11]
    learner.widget("paste_table").locator("textarea").fill(
        "![x](y) :smile:\t$a_b$\n" + "\n".join(f"{text}\t{text}" for text in values * 2)
    )
    learner.press("read_table")
    assert "![x](y) :smile:" in learner.widget("target").inner_text().replace("\u2060", "")
    expect(learner(".js-plotly-plot .ytick")).to_have_text("![x](y) :smile:")
    learner.go("预测")
    learner.click("一问一答")
    assert [
        text.replace("\u2060", "")
        for text in learner(markup.keyed("replies")).locator("button").all_inner_texts()
    ][:11] == values
    learner.click("<b>", within="replies")
    learner.sees("预测：$a_b$ = <b>")
    expect(learner(markup.MAIN).locator("img")).to_have_count(0)


def test_a_large_table_shows_a_window_and_outlasts_a_refresh(visit):
    learner = visit("data")
    learner.bring(made(1, 20_000, features=12).to_csv(index=False).encode())
    learner.sees("已读入 20,000 行")
    learner.reload()
    learner.go("建树")
    learner.press("next_node", 5)
    assert 0 < learner(".rows tr").count() < 50
    assert 5 < learner(".node").count() < 30
    assert learner(".tree").evaluate("tree => tree.clientWidth / tree.viewBox.baseVal.width * 15") >= 13.95


def test_a_doubtful_class_is_asked_about_and_a_skipped_row_can_come_back(visit):
    learner = visit("data", locale="en")
    learner.bring(b"Sex,Class,Alone\nm,first,yes\nf,third,no\nm,third,no\nf,first,yes\nTotal,4,4\n")
    learner.sees("Which column is the class")
    learner.click("Class", within="which_class")
    learner.sees("The class column is “Class”, with 2 classes: first (2), third (2)", ".good")
    learner.click("Keep skipped lines")
    learner.sees("Read 5 rows", ".good")
    learner.press("undo")
    learner.sees("Read 4 rows", ".good")


def test_another_encoding_can_be_picked(visit):
    learner = visit("data")
    learner.bring("天氣,打球\n晴,去\n雨,不去\n".encode("big5"))
    for encoding, read in (("cp1252", False), ("big5", True)):
        learner.choose("encoding", encoding_label(encoding, "zh"))
        assert ("天氣" in learner(".node").first.text_content()) == read


def test_prose_does_not_replace_the_table(visit):
    learner = visit("data")
    learner.bring(
        "今天我们学习决策树，它是一种常用的方法。\n请大家先阅读课本，再完成后面的练习。\n下周三之前交作业，不要迟交。\n".encode()
    )
    expect(learner(markup.ALERT)).to_be_in_viewport()
    assert learner.table_title() == "嫁不嫁"


def test_long_work_shows_its_progress_and_can_be_stopped(visit):
    learner = visit("data")
    learner.open_menu("import_")
    learner.start_upload("upload_table", "chain.csv", slow_table())
    learner.sees("正在建树")
    learner.page.wait_for_function("Object.keys(JSON.parse(sessionStorage['id3-tab']).filed).length")
    learner.page.reload()
    for _ in range(2):
        learner.sees("正在建树")
        learner(markup.keyed_from("stop_")).locator("button").last.click()
        learner.sees("已停止计算")
        learner.sees("共 6,000 行")
        learner.widget("go_on").locator("button").click()
    learner.sees("正在建树")
    learner.choose("table", "打网球")
    expect(learner(".node").first).to_contain_text("Outlook")
