"""Test yourself, in the stand-alone page, with no server and no network."""

import random

import pytest
from playwright.sync_api import expect

import id3
from id3.explain.words import Words
from id3.export.quiz import in_turn
from id3.export.standalone import solution_page
from id3.tutor.diagnosis import judge
from id3.tutor.practice.progress import Practice
from tests.browser.learner import PHONE, SIDEWAYS, Learner
from tests.browser.test_access import faults
from tests.tables import sample_run

ANSWER_ALL = """answers => answers.map((text) => {
  const box = document.querySelector("#answer");
  if (!box) document.querySelector(`[data-answer="${text}"]`).click();
  else Object.assign(box, { value: text }).form.requestSubmit();
  return [...document.querySelectorAll(".response > :is(.good, .bad, .warning)")].map((each) => each.textContent);
})"""


@pytest.fixture
def handout(browser, tmp_path):
    context, errors = browser.new_context(offline=True, viewport=PHONE), []

    def opened(run, language="en"):
        (tmp_path / "solution.html").write_text(solution_page(run, Words(language)), encoding="utf-8")
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto((tmp_path / "solution.html").as_uri())
        page.click("#test")
        return Learner(page)

    yield opened
    context.close()
    assert not errors


def answers_to(question, rng):
    numbers = [
        question.number,
        *rng.sample(question.wrong_numbers, min(4, len(question.slips))),
        rng.random(),
    ]
    numbers = [
        question.unit * (number + off) for number in numbers for off in (0, rng.uniform(-0.008, 0.008))
    ]
    written = [f"{number:.{decimals}f}" for number in numbers for decimals in (1, 2, 3, 5)]
    wide = f"{numbers[0]:.3f}".translate(str.maketrans("0123456789.", "０１２３４５６７８９。"))
    return list(
        dict.fromkeys([*written, "1", "0", "2/3", "-1/7", ".5", "0,25", "1e-1", f"{numbers[0]:.1%}", wide])
    )


@pytest.mark.parametrize(
    ("name", "criterion"),
    [("marry", "gain"), ("watermelon_missing", "gain_ratio"), ("loan", "gini"), ("lihang_regression", None)],
)
def test_the_offline_verdicts_are_those_of_check_answer(handout, name, criterion):
    run = id3.grow(sample_run(name).table, criterion=criterion) if criterion else sample_run(name)
    learner, rng, words, outcomes = handout(run), random.Random(5), Words().on(run.tree), set()
    for question in list(in_turn(Practice(run.table, run.options, "scores")))[:14]:
        if question.is_number:
            answers = answers_to(question, rng)
            by_step = question.topic != "mean"
            verdicts = [
                id3.check_answer(question.step, each) if by_step else judge(question, each)
                for each in answers
            ]
        else:
            answers, verdicts = (
                list(range(len(question.options))),
                [judge(question, each) for each in question.options],
            )
        wanted = [
            [block.text for block in each.explained(words) if block.tone != "note"] for each in verdicts
        ]
        assert dict(zip(answers, learner.page.evaluate(ANSWER_ALL, answers), strict=True)) == dict(
            zip(answers, wanted, strict=True)
        )
        outcomes |= {each.outcome for each in verdicts}
        learner('[name="next_step"]').click()
    assert {"right", "close", "named", "unexplained"} <= outcomes


def test_hints_a_reload_fresh_tables_and_the_score(handout):
    learner = handout(sample_run("marry"), "zh")
    learner.page.get_by_role("button", name="继续划分").click()
    learner.page.get_by_text("下一题").click()
    for text, said in (("不知道", "看不懂"), ("0.693", "用了自然对数"), ("1 - 0", "看不懂")):
        learner("#answer").fill(text)
        learner("#answer").press("Enter")
        learner.sees(said, ".response")
    assert "1.000" not in learner(".stage").inner_text()
    for label, said in (("提示", "先求各类的占比"), ("再提示一下", "= ?"), ("看答案", "= 1.000")):
        learner.page.get_by_role("button", name=label, exact=True).click()
        learner.sees(said, ".response")
    assert not faults(learner)
    assert not learner("html").evaluate(SIDEWAYS)
    learner.page.reload()
    learner.sees("= 1.000", ".response")
    learner("#watch").click()
    learner.sees("从全部 12 个样本开始", ".sentence")
    learner("#test").click()
    learner.page.keyboard.press("End")
    learner.sees("共 28 题，未用提示且一次答对 1 题", ".response")
    learner.sees("用了自然对数", ".response li")
    learner("#table").select_option("1")
    learner("#level").select_option("feature")
    expect(learner("output")).to_have_text("1 / 3")
    learner.sees("该按哪个特征划分", ".sentence")
    assert "是否帅" not in learner(".stage").inner_text()
