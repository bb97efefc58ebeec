"""Options, concepts, pruning and comparing."""

from playwright.sync_api import expect


def test_table_options_and_step_outlast_a_page_and_a_language_change(visit):
    learner = visit()
    learner.choose("table", "西瓜 2.0（图 4.4）")
    learner.press("options")
    learner.click("增益率（C4.5）")
    learner.type("max_depth", "1")
    learner.choose("notation", "Mitchell：Entropy(S)、Gain(S, A)")
    learner.press("options")
    learner.press("next_step", 2)
    learner.go("概念")
    learner.go("建树")
    learner.press("language")
    learner.is_at_step(3)
    learner.sees("GainRatio(S, Stem)")
    learner.press("next_node")
    learner.sees("The depth limit of 1 is reached")


def test_a_feature_is_forced_priced_and_undone(visit):
    learner = visit()
    learner.press("next_step", 5)
    learner("tr[data-pick]").filter(has_text="是否帅").click()
    learner.sees("这里指定了“是否帅”（信息增益 0.093），而算法本来会选“是否高”（0.655）")
    learner.sees("算法的选择64100%", ".working")
    learner.reload()
    expect(learner(".node").first).to_contain_text("是否帅")
    learner("tr[data-pick]").filter(has_text="是否高").click()
    learner.sees("“是否高”的信息增益最大")


def test_numbers_show_their_cuts_and_regions(visit):
    learner = visit()
    learner.choose("table", "西瓜 3.0α（图 4.10）")
    learner.press("next_step")
    expect(learner('[data-chart="cuts"] .scatterlayer .trace').first.locator(".point")).to_have_count(16)
    regions = learner('[data-chart="regions"]')
    assert regions.evaluate("chart => chart.layout.shapes.filter(shape => shape.fillcolor).length") == 0
    learner.press("last_step")
    assert regions.evaluate("chart => chart.layout.shapes.filter(shape => shape.fillcolor).length") == 5


def test_concepts_follow_the_learners_hand(visit):
    learner = visit("concepts", locale="en")
    learner.click("tall", within="replies")
    learner.sees("the verdict is “yes”")
    learner.click("② Entropy and Gini")
    expect(learner(".formula b")).to_have_text(["1.000", "0.500"])
    learner.press("mix_10")
    expect(learner(".formula b")).to_have_text(["0.469", "0.180"])
    learner.click("③ Gain")
    learner.press("perfect")
    expect(learner(".formula.key b")).to_have_text("1.000")
    learner(".bags button").first.click()
    expect(learner(".formula.key b")).to_have_text("0.717")


def test_the_books_pruning_is_stepped_and_adopted(visit):
    learner = visit("prune")
    learner.press("suggested")
    learner.press("next_step")
    expect(learner(".formula b")).to_have_text(["42.9%", "71.4%"])
    learner.click("后剪枝")
    learner.page.keyboard.press("PageDown")
    expect(learner(".formula b")).to_have_text(["42.9%", "57.1%"])
    learner.press("last_step")
    learner.sees("未剪枝1143/7 = 42.9%剪枝后735/7 = 71.4%")
    learner.press("adopt")
    learner.go("预测")
    learner.click("批量预测与评估")
    learner.click("验证集", within="cases")
    learner.sees("5/7 = 71.4%")


def test_overfitting_and_each_comparison(visit):
    learner = visit("prune", locale="en")
    learner.click("Two trees")
    for pair, told in (
        ("Before and after an edit", "has not been edited"),
        ("Greedy and forced", "Here “Drive” was forced"),
        ("Unpruned and pruned", "Post-pruning"),
    ):
        learner.click(pair)
        learner.sees(told)
    learner.choose("table", "Watermelon, numbered")
    learner.click("Two criteria")
    learner.sees("First difference: Root")
    learner.click("Overfitting")
    learner.press("suggested")
    learner.sees("Validation accuracy peaks at depth 2")
