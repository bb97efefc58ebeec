"""The three things to try."""

from playwright.sync_api import expect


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
