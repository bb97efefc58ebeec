"""One case and many."""

from playwright.sync_api import expect

import id3


def test_one_case_by_pickers_and_by_conversation(visit):
    learner = visit("predict")
    learner.choose("case_MULTIWAY", "不帅")
    learner.sees("预测：结果 = 不嫁")
    learner.click("一问一答")
    learner.click("矮", within="replies")
    learner.click("爆好", within="replies")
    learner.sees("没有对应的分支")
    learner.press("again")
    learner.click("高", within="replies")
    learner.sees("预测：结果 = 嫁")
    expect(learner(".rows tbody tr")).to_have_count(3)


def test_a_saved_tree_judges_cases_without_its_table(visit):
    teacher = visit("export")
    saved = teacher.download("download_json")
    learner = visit("predict")
    learner.choose("table", "打网球")
    learner.open_menu("load_")
    learner.upload("upload_tree", "tree.json", saved)
    learner.click("批量预测与评估")
    learner.upload(
        "upload_cases",
        "cases.csv",
        "结果,是否上进,是否高,脾气是否好,是否帅\n嫁,上进,高,好,帅\n嫁,上进,矮,不好,帅\n".encode(),
    )
    learner.sees("1/2 = 50%")
    learner("tr[data-pick]").click()
    learner.sees("“脾气是否好”是“不好”，走这一支")
    assert id3.read_table(learner.download("download_predictions_csv"), header=True).columns[-1].texts == (
        "嫁",
        "不嫁",
    )


def test_a_case_is_explained_rightly_after_a_column_moves(visit):
    learner = visit("data", locale="en")
    learner.bring(b"A,B,y\np,u,yes\np,v,yes\nq,u,no\nq,v,no\n")
    learner.go("Predict")
    learner.click("Many cases")
    learner.upload("upload_cases", "cases.csv", b"A,B\np,u\nq,v\n")
    learner.go("Data")
    learner.press("columns")
    learner.press("move_right")
    learner.go("Predict")
    learner("tr[data-pick]").nth(1).click()
    learner.sees("Prediction: y = no")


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
