"""No work is lost: to another table, a refresh, a closed tab, a sleep, or storage that fails."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import id3
from id3.samples import sample_lesson
from id3.saving.lesson import lesson_bytes
from id3.saving.link import link_to
from id3.saving.packing import pack
from id3.saving.tree import tree_bytes
from id3.tutor.homework.assignment import load_assignment
from tests.benchmarks.tables import made
from tests.browser import markup

WEATHER = "天气,打球\n晴,去\n雨,不去\n".encode()
RECORDS = """() => new Promise(done => indexedDB.open('id3-classroom').onsuccess = ({target}) =>
  target.result.transaction('shelves').objectStore('shelves').count().onsuccess = (e) => done(e.target.result))"""


def link(name, step=0):
    return link_to("data", sample_lesson(name), step)


def test_every_table_is_kept_through_refreshes_that_pile_nothing_up(visit):
    learner = visit("data")
    learner.bring(WEATHER)
    for name in ("甲", "乙"):
        learner.press("blank")
        learner.type_cell(1, 3, name)
    for _ in range(3):
        learner.reload()
    learner.choose("table", "我的表 2 · 类别")
    learner.sees("甲", ".legend")
    learner.choose("table", "我的表 · 打球")
    expect(learner(".node").first).to_contain_text("天气")
    assert learner.page.evaluate(RECORDS) == 4 * 2  # Three tables and the imported file, each with its entry.


def test_a_link_stays_in_the_address_and_replaces_nothing(visit, server):
    student = visit(link("marry"))
    student.pick_cell(3, 5, "不嫁")
    student.go("建树")
    expect(student.page).to_have_url(server.url + link("marry").removeprefix("data"))
    assert visit(url=student.page.url).table_title() == "收到的分享 · 嫁不嫁"  # "Open in browser"
    student.go("数据")
    student.reload()
    expect(student(".node")).to_have_count(4)

    for step in (0, 3):
        student.page.goto(server.url + link("play_tennis", step))
        student.settle()
        assert student.table_title() == "收到的分享 2 · 打网球"
    student.choose("table", "收到的分享 · 嫁不嫁")
    student.reload()
    expect(student(".node")).to_have_count(4)
    student.choose("table", "异或")
    assert not urlsplit(student.page.url).query
    student.reload()
    assert student.table_title() == "异或"


def test_practice_is_kept_for_each_table_and_in_either_language(visit):
    learner = visit("practice")
    learner.click("继续划分")
    learner.type("answer", "1")
    learner.choose("table", "打网球")
    learner.click("继续划分")
    learner.choose("table", "嫁不嫁")
    learner.press("language")
    learner.sees("information gain of “Looks”")


def test_the_next_visit_is_offered_the_work_and_can_forget_it(visit):
    first = visit("data")
    first.bring(WEATHER)
    first.go("预测")
    first.open_menu("load_")
    first.upload("upload_tree", "tree.json", tree_bytes(id3.grow(sample_lesson("fish").table).tree))
    first.reload()
    expect(first(".node").first).to_contain_text("no surfacing")
    first.go("作业")
    first.paste_roster("007 张三")
    first.press("make")
    code = load_assignment(first.download("download_homework")).papers[0].code
    first.page.close()

    later = visit("data", beside=first)
    later.sees("这个浏览器里还留着")
    assert later.table_title() == "嫁不嫁"
    later.press("take_up")
    expect(later(".node").first).to_contain_text("天气")
    later.go("预测")
    expect(later(".node").first).to_contain_text("no surfacing")
    later.go("作业")
    assert load_assignment(later.download("download_homework")).papers[0].code == code
    later.page.close()

    stranger = visit("data", beside=first)
    stranger.press("ask_forget")
    stranger.press("forget")
    assert stranger.page.evaluate(RECORDS) == 0
    expect(visit(beside=first).widget("take_up")).to_have_count(0)


def test_everything_can_be_forgotten_before_leaving_a_shared_computer(visit):
    learner = visit("data")
    learner.open_menu("import_")
    learner.widget("paste_table").locator("textarea").fill(WEATHER.decode())
    learner.press("read_table")
    learner.press("saved")
    learner.click("全部删除（用完公用电脑时）")
    with learner.page.expect_event("load"):
        learner.widget("forget_all").locator("button").click()
    learner.settle()
    learner.open_menu("import_")
    expect(learner.widget("paste_table").locator("textarea")).to_have_value("")
    assert (learner.table_title(), learner.page.evaluate(RECORDS)) == ("嫁不嫁", 0)
    assert "打球" not in learner.page.evaluate("JSON.stringify(sessionStorage)")


def test_two_tabs_that_edit_one_table_each_keep_their_own(visit):
    one = visit("data")
    one.pick_cell(3, 5, "不嫁")
    other = visit("data", beside=one)
    other.press("take_up")
    other.pick_cell(5, 5, "嫁")
    one.pick_cell(11, 5, "嫁")
    for _ in range(2):
        one.sees("第 11、12 行互相矛盾")
        other.sees("第 5、6 行互相矛盾")
        expect(one(markup.MAIN)).not_to_contain_text("第 5、6 行")
        expect(other(markup.MAIN)).not_to_contain_text("第 11、12 行")
        one.reload()
        other.reload()


def test_after_a_long_sleep_the_first_action_counts_on_every_page(visit, forgetful):
    learner = visit("data", url=forgetful.url)
    learner(markup.GRID_SURFACE).click(position={"x": 200, "y": 48 + 12 * 30})
    learner.sees("第 13 行还没有填")
    learner.lose_connection(2)
    learner.pick_cell(3, 5, "不嫁")
    expect(learner(".node")).to_have_count(4)
    learner.sees("第 13 行还没有填")
    learner.lose_connection(2)
    learner.bring(WEATHER)
    learner.go("导出")
    learner.lose_connection(2)
    assert "天气" in learner.download("download_rules").decode()
    learner.go("练习")
    learner.click("继续划分")
    learner.widget("answer").locator("input").fill("2*0.5")
    learner.lose_connection(2)
    learner.press("submit")
    learner.sees("答对了")


def test_large_tables_come_back_one_at_a_time(visit):
    learner = visit("data")
    for seed in (1, 2):
        learner.bring(made(seed, 30_000 + seed, features=20).to_csv(index=False).encode())
        learner.sees(f"30,00{seed} 行")
    sent = []
    learner.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(len(frame))))
    learner.reload()
    learner.sees("30,002 行")
    assert sum(size > 100_000 for size in sent) == 1
    learner.choose("table", learner.table_title().replace(" 2", ""))
    learner.sees("30,001 行")


def test_dropped_database_connections_lose_nothing(visit):
    dropping = """const open = IDBFactory.prototype.open; window.databases = [];
      IDBFactory.prototype.open = function (...given) {
        const request = open.apply(this, given);
        request.addEventListener("success", () => databases.push(request.result));
        return request;
      }"""
    learner = visit("data", first=dropping)
    learner.pick_cell(3, 5, "不嫁")
    learner.page.evaluate("databases.forEach(each => each.close())")
    learner.pick_cell(5, 5, "嫁")
    learner.reload()
    learner.sees("第 5、6 行互相矛盾")
    expect(learner.widget("unsaved")).to_have_count(0)


@pytest.mark.parametrize(
    "failure",
    [
        "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }",
        "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }",
    ],
    ids=["full", "forbidden"],
)
def test_storage_that_fails_is_said_and_still_outlasts_the_session(visit, forgetful, failure):
    learner = visit("data", url=forgetful.url, first=failure)
    expect(learner.widget("unsaved")).to_have_count(0)
    learner.pick_cell(3, 5, "不嫁")
    expect(learner.widget("unsaved")).to_contain_text("浏览器存不下")
    learner.lose_connection(2)
    expect(learner(".node")).to_have_count(4)
    learner.reload()
    learner.sees("没能从浏览器取回")


def test_tables_that_the_first_release_left_in_the_browser_are_offered(visit):
    before = visit()
    before.page.evaluate(
        """(shelf) => new Promise(done => indexedDB.open('id3-classroom').onsuccess = ({target}) =>
          target.result.transaction('shelves', 'readwrite').objectStore('shelves')
            .put({shelf, saved: Date.now()}, 'abc123').onsuccess = () => done())""",
        {"own": pack(lesson_bytes(sample_lesson("fish")))},
    )
    learner = visit("data", beside=before)
    learner.press("take_up")
    expect(learner(".node").first).to_contain_text("no surfacing")


def test_an_import_can_be_corrected_after_a_refresh_and_keeps_its_options(visit):
    learner = visit("data")
    learner.bring("天气,有风,打球\n晴,是,去\n雨,否,不去\n晴,否,去\n合计,3,3\n".encode("gbk"))
    learner.click("有风", within="used")
    learner.bring(WEATHER)
    learner.reload()
    learner.choose("table", "我的表 · 打球")
    for _ in range(2):
        learner.click("第一行是表头")
    learner.click("保留跳过的行")
    learner.sees("已读入 4 行")
    expect(learner(".bars th")).to_have_text(["天气"])


def test_each_table_keeps_its_own_cases_in_either_language(visit):
    learner = visit("predict")
    learner.click("批量预测与评估")
    learner.upload(
        "upload_cases", "a.csv", "是否帅,脾气是否好,是否高,是否上进,结果\n帅,好,高,上进,嫁\n".encode()
    )
    learner.choose("table", "打网球")
    learner.upload("upload_cases", "b.csv", b"Outlook,Humidity,Wind\nRain,High,Weak\n")
    learner.choose("table", "嫁不嫁")
    learner.reload()
    learner.press("language")
    learner.sees("1/1 = 100%")


def test_a_random_table_is_offered_again_and_gives_way_to_a_link(visit, server):
    first = visit("practice")
    first.press("random")
    first.click("继续划分")
    later = visit("practice", beside=first)
    later.press("take_up")
    later.sees("这个结点的熵是多少")
    later.page.goto(server.url + link("play_tennis").replace("data", "practice", 1))
    later.settle()
    later.sees("Outlook")


def test_an_older_tab_does_not_write_over_newer_practice(visit):
    older = visit("practice")
    older.click("继续划分")
    newer = visit("practice", beside=older)
    newer.press("take_up")
    newer.type("answer", "1")
    older.go("建树")
    newer.reload()
    newer.sees("“是否帅”的信息增益")
    assert newer.page.evaluate(RECORDS) == 2 * 2


def test_a_click_does_not_call_off_a_file_that_is_being_read(visit):
    learner = visit("data")
    learner.open_menu("import_")
    content = made(1, 90_000, features=20).to_csv(index=False).encode()
    learner.start_upload("upload_table", "a.csv", content)
    learner.sees("正在读取")
    learner.widget("language").locator("button").click()
    expect(learner(markup.MAIN)).to_contain_text("Read 90,000 rows", timeout=60_000)
