"""Each input belongs to its table, and follows its rows and columns."""

from playwright.sync_api import expect

import id3


def root(learner):
    return learner(".node").first


def test_a_closed_menu_does_not_rename_another_tables_column(visit):
    learner = visit("data")
    learner.press("columns", 2)
    learner.choose("table", "打网球")
    learner.click("输入新值")
    expect(root(learner)).to_contain_text("Outlook")
    assert learner.table_title() == "打网球"


def test_an_undone_rename_stays_undone_and_the_next_edit_is_kept(visit):
    learner = visit("data")
    learner.press("columns")
    learner.type("rename", "长相")
    learner.press("columns")
    learner.press("undo")
    learner.pick_cell(3, 5, "不嫁")
    expect(learner(".node")).to_have_count(4)
    expect(learner(".bars th").first).to_have_text("是否帅")


def test_undo_acts_on_the_table_in_view_even_after_a_refresh(visit):
    learner = visit("data")
    learner.pick_cell(3, 5, "不嫁")
    learner.choose("table", "打网球")
    expect(learner.widget("undo").locator("button")).to_be_disabled()
    learner.reload()
    learner.choose("table", "嫁不嫁（已修改）")
    learner.press("undo")
    expect(learner(".node")).to_have_count(10)


def pick_rows(learner, *rows):
    learner.press("validation")
    learner.click("By hand")
    for row in rows:
        learner.click(str(row), within="held")
    learner.press("validation")


def held_rows(learner):
    return learner(".rows tbody tr:not(.group) td:first-child")


def test_validation_rows_stay_with_their_table_and_their_rows(visit):
    learner = visit("prune", locale="en")
    pick_rows(learner, 2, 5)
    learner.press("suggested")
    learner.press("last_step")
    learner.sees("3/7")
    learner.choose("table", "Marry or not")
    expect(held_rows(learner)).to_have_text(["2", "5"])

    learner.go("Data")
    learner(".stDataFrame .dvn-scroller").click(position={"x": 16, "y": 48 + 2 * 30})
    learner.page.keyboard.press("Delete")
    expect(learner(".node")).to_have_count(4)
    learner.go("Prune and compare")
    expect(held_rows(learner)).to_have_text(["2", "4"])
    learner.go("Data")
    learner.press("reset")
    learner.go("Prune and compare")
    expect(held_rows(learner)).to_have_count(4)


def test_the_books_split_and_root_outlast_an_adopted_tree_and_a_rename(visit):
    learner = visit("prune", locale="en")
    learner.press("suggested")
    pick_rows(learner, 4, 5)
    learner.press("last_step")
    learner.press("adopt")
    learner.go("Grow")
    learner.press("options")
    learner.press("clear_pruning")
    learner.page.keyboard.press("Escape")
    learner.go("Data")
    learner.sees("4, 5, 8, 9, 11, 12, 13")
    learner.press("columns")
    learner.choose("column", "Navel")
    learner.type("rename", "Height")
    expect(root(learner)).to_contain_text("Height")
    expect(learner(".node")).to_have_count(16)


def test_in_english_the_table_is_english_through_and_through(visit):
    learner = visit("data", locale="en")
    learner.click("Type new values")
    learner.type_cell(1, 5, "No")
    expect(learner(".legend > span")).to_have_count(2)
    learner.go("Predict")
    learner.click("Many cases")
    cases = b"HEIGHT,Temper,Drive,Looks,Marry?\nTall,Good,Idle,Plain,Yes\nShort,Bad,Idle,Handsome,No\n"
    learner.upload("upload_cases", "cases.csv", cases)
    learner.sees("2/2 = 100%")
    predictions = id3.read_table(learner.download("download_predictions_csv"), header=True)
    assert [cell.lower() for cell in predictions.columns[-1].cells()] == ["yes", "no"]
