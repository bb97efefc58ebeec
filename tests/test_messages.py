"""The catalog against the source that asks for it, and the terms that differ from book to book."""

import re
from itertools import product
from string import Formatter, Template

import pytest

from id3.explain.words import Words
from id3.messages import LANGUAGES, catalog
from id3.samples import samples
from tests.message_keys import AREAS, FILE_NAME, LISTS, NAMES, TEMPLATES, WHOLE_KEYS, asks
from tests.serving import ROOT

MESSAGES = {f"{area}.{name}": texts for area in AREAS for name, texts in catalog(area).items()}
# By the message that each replaces for a regression tree.
REPLACING = {name.replace("_", ".", 1): f"regression.{name}" for name in catalog("regression")}
TERMS = catalog("terms")
HOLE = re.compile(r"\{(.*?)\}")

TOPICS = "counts stop mean entropy branch conditional gain split ratio index feature"
MISTAKES = (
    "ln log10 sign gini_for_entropy entropy_for_gini no_one_minus gave_fall old_entropy old_denominator "
    "feature_column averaged summed forgot_known_share stopped_early ratio_for_gain divided_by_entropy "
    "gain_for_ratio swapped_counts old_counts stopped_mixed split_pure split_empty split_inseparable "
    "split_light split_past_limit minority reused one_value worst_feature below_average gain_not_ratio old_ranking "
    "accuracy_for_error other_for_error sum_for_mean median_for_mean mean_for_sum unsquared no_mean old_mean "
    "weighted_errors"
)
# The keys that the source builds, with the names that can fill each hole. The tests below hold this table
# against the catalog on one side and against the source on the other.
FAMILIES = [
    "app.page_{grow data concepts predict prune practice homework export}",
    "app.slot_{own shared tree cases pasted assignment random source}",
    "app.{first_step previous_step next_step next_node last_step play pause}",
    "app.{menu upload drop offline}",
    "check.is_{dot traceback program object list}",
    "check.{class_as_feature set_aside split_pure split_empty reused shifted spellings lost_branch}",
    "check.{numbers_as_values wrong_cut stopped_early stopped_at_zero empty_label not_a_class wrong_label}",
    "check.{worst old_gains used_gain used_ratio used_gini not_best}",
    "cli.{category number aside weight}",
    "cli.{binary average_filter empty_branches prune_ties}",
    "cli.{max_depth min_rows min_gain alpha}",
    "concepts.tab_{questions impurity gain revision}",
    "concepts.colour_{0 1}",
    "concepts.{even uneven pure}",
    "concepts.{left right}_bag",
    "data.{used numeric}",
    "data.target_{category number}",
    "data.{merge move_left move_right drop_column}",
    "export.{solution handout picture model table docx pptx}",
    "export.about_{solution handout picture model table docx pptx}",
    "export.download_{docx pptx}",
    "export.length_{docx}_{full short blanks}",
    "export.length_{pptx}_{full short}",
    "export.slide_{node score choose split leaf}",
    "export.{html md txt}",
    "export.{svg png dot rules dict py json}",
    "export.{csv xlsx lesson}",
    "homework.tab_{set mark exam}",
    "homework.{number name code}",
    "homework.{topic theme difficulty}",
    "homework.{theme columns measure}_{marry loan sport melon}",
    "homework.theme_{own}",
    "homework.{easy medium hard}",
    "homework.{update remake remake_yes remake_no put_back}",
    "homework.file_{class bundle marks feedback}",
    "homework.inside_{sheets keys}",
    "homework.{topic task}_{gain gain_ratio gini cut pruning}",
    "homework.item_{branch entropy cut gain feature accuracy verdict}",
    "homework.{number name score out_of first_error status}",
    "homework.status_{marked doubtful missing repeated other_paper unreadable damaged}",
    "homework.outcome_{right carried repeated close wrong blank unreadable not_asked}",
    "homework.sheet_{marks details}",
    "homework.{unknown repeated repeated_alike missing other_paper unreadable ended which_node}",
    "homework.{took_latest took_last damaged miscounted}",
    "lab.cause_{unweighted smallest_gain skipped_column no_comparison used_ratio used_gini shifted_names shared_names "
    "no_stop first_class minus_one wrong_label not_a_class split_pure lost_branch empty_label stopped_early "
    "class_as_feature not_best nothing raised endless}",
    "lab.helper_{right wrong unread unwritten}",
    "lab.column_{student result cause helper table link}",
    "notebook.{opening create_tree drawing stepping scikit_learn closing}",
    "notebook.{entropy split gain best_feature}",
    "mistakes.{" + MISTAKES + "}",
    "mistakes.{" + MISTAKES + "}_why",
    "mistakes.{unexplained}",
    "options.{criterion average_filter binary empty_branches min_rows min_gain}",
    "options.{gain gain_ratio gini cart error}",
    "options.{squared_error squared_binary}",
    "picker.book_{first zhou li mitchell harrington han tan witten russell none}",
    "options.notation_{plain zhou li mitchell han}",
    "posted.{ready unfinished unreadable copied select not_found}",
    "predict.tab_{describe converse many}",
    "predict.from_{file unlabelled validation training}",
    "prune.tab_{pre post loss weakest overfit compare}",
    "prune.try_{watermelon_split noisy lihang_regression}",
    "prune.by_{hand share}",
    "prune.{start ask}_{pre post}",
    "prune.about_{pre post}",
    "prune.accuracy_{leaf split subtree}",
    "prune.pre_{better worse equal}",
    "prune.post_{better worse equal equal_pruned}",
    "prune.pair_{criteria edit forced pruned folds}",
    "prune.{unpruned pruned}",
    "prune.{left right}",
    "prune.{before_edit after_edit}",
    "prune.differ_{stops label feature branches}",
    "reading.as_{utf-8 gb18030 big5 utf-16 cp1252 cp1250 cp1251 cp932 cp949}",
    "revision.about_{entropy conditional gain split ratio gini index cut gaps loss}",
    "revision.{origin criterion branches numbers gaps pruning task bias}",
    "revision.{id3 c45 cart}_{origin criterion branches numbers gaps pruning task bias}",
    "room.{show_code withdraw close_poll reveal go_on end begin download resume finish}",
    "room.{following come_back own_copy joining reconnecting over sending sent sent_closed unanswered you_said "
    "last_question}",
    "saving.is_{tree lesson assignment}",
    "stage.{gone left rivals}_{entropy gini_value error}",
    "stage.{pseudocode python}",
    "start.{too_old no_scripts}",
    "steps.{entropy gini_value error squared_error}",
    "steps.{gain gain_ratio gini gini_fall error_after error_fall squared_fall}",
    "steps.{table tree working}",
    "steps.scored_{gain gain_ratio gini error_after squared_error}",
    "steps.{scored_gaps}",
    "steps.choose_{best best_listed only_one tie tie_taken no_gain forced}",
    "steps.leaf_{pure empty no_feature_left inseparable max_depth min_rows under_one_row min_gain pruned}",
    "steps.ask_{node score choose leaf}",
    "steps.code_{node leaf score choose split}",
    "steps.about_{entropy gini_value error}",
    "tutor.tab_{build check lab}",
    "tutor.level_{feature decisions scores everything}",
    "tutor.{ask topic}_{" + TOPICS + "}",
    "tutor.hint_{counts stop mean conditional gain split ratio index feature}",
    "tutor.hint_{entropy gini_value error squared_error}",
    "tutor.hint_branch_{entropy gini_value error squared_error}",
    "tutor.{right close unexplained}",
    "weakest.choose_{folds rows}",
]
# Lists in the source that have these names beside a family's, though no message is asked for them.
NEVER_ASKED = {
    "steps.leaf_not",
    "prune.about_none",
    "prune.pre_equal_pruned",
    "tutor.hint_branch",
    "export.length_pptx_blanks",
}

# These keys come from data: the samples' catalog, and the blanks of the exported program that are not code.
PROGRAM = Template(next(ROOT.glob("id3/**/program.py.txt")).read_text(encoding="utf-8"))
CODE_BLANKS = {"body", "number_pattern", "verdict", "classes", "features", "nodes"}
FROM_DATA = {
    *(f"steps.book_{figure.why}" for sample in samples().values() for figure in sample.printed),
    *(f"program.{name}" for name in set(PROGRAM.get_identifiers()) - CODE_BLANKS),
}


def filled(family, holes):
    return {HOLE.sub("{}", family).format(*names) for names in product(*holes)}


def holes_of(family):
    return [set(names.split()) for names in HOLE.findall(family)]


BUILT = {key for family in FAMILIES for key in filled(family, holes_of(family))}


def fillings(template, key):
    """What stands in the template's holes to make this key, or None."""
    found = re.fullmatch(re.escape(template).replace(re.escape("{}"), "([^.]+?)"), key)
    return found and found.groups()


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name} - TERMS["plain"].keys()


def test_every_key_that_can_be_asked_for_has_a_message():
    written = {key for key in WHOLE_KEYS if not FILE_NAME.fullmatch(key)}
    assert (written | BUILT | FROM_DATA) - MESSAGES.keys() == set()


def test_every_message_is_asked_for():
    asked = WHOLE_KEYS | BUILT | FROM_DATA
    assert MESSAGES.keys() - asked - {own for key, own in REPLACING.items() if key in asked} == set()


def test_the_source_builds_each_key_of_a_family():
    # A name may itself be built, as f"branch_{impurity}" is.
    known = NAMES | {f"branch_{name}" for name in NAMES if "branch_{}" in NAMES}

    def is_built(key):
        return any((names := fillings(template, key)) and known.issuperset(names) for template in TEMPLATES)

    assert [key for key in BUILT - WHOLE_KEYS if not is_built(key)] == []


def test_each_template_in_the_source_has_a_family():
    assert [
        each
        for each in TEMPLATES - {"regression.{}"}
        if not any(fillings(each, key) for key in BUILT | FROM_DATA)
    ] == []


@pytest.mark.parametrize("family", FAMILIES)
def test_a_list_in_the_source_has_not_outgrown_its_family(family):
    *fixed, names = holes_of(family)
    if len(names) > 1 and names not in LISTS:
        longer = [each for each in LISTS if names < each and len(each) <= len(names) + 2]
        lacking = [filled(family, [*fixed, each]) - MESSAGES.keys() - NEVER_ASKED for each in longer]
        assert min(lacking, key=len, default=set()) == set()


def test_a_call_fills_the_blanks_of_its_message():
    """A call may offer more, as it may serve several messages. One that passes `**details` cannot be judged."""
    calls = [call for call in asks() if not call.more]
    assert len(calls) > len(MESSAGES) / 2
    unfilled = {}
    for call in calls:
        # f"steps.{name}" could be any message of its area, as far as can be seen from the call.
        if not re.fullmatch(r"\w+\.(\{\})+", call.key):
            keys = (
                [key for key in BUILT | FROM_DATA if fillings(call.key, key)]
                if "{}" in call.key
                else [call.key]
            )
            keys += [REPLACING[key] for key in keys if key in REPLACING]
            unfilled |= {key: left for key in keys if (left := blanks(MESSAGES[key]["en"]) - call.given)}
    assert unfilled == {}


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_fill_the_same_blanks(area):
    for key, texts in catalog(area).items():
        assert set(LANGUAGES) <= texts.keys() <= {*LANGUAGES, "en_one"}, key
        assert blanks(texts["zh"]) == blanks(texts["en"]), key
        assert blanks(texts.get("en_one", "")) <= blanks(texts["en"]), key


def test_a_chinese_message_writes_a_term_only_as_a_blank():
    terms = {term for book in TERMS.values() for term in book.values()}
    terms.remove("基尼指数")  # Every book calls a split's weighted sum so.
    # The split information is no entropy of the classes, and Concepts speaks of bags of balls.
    general = ("tutor.hint_split", "mistakes.divided_by_entropy_why", "concepts.")
    outside = {key: HOLE.sub(" ", texts["zh"]) for key, texts in MESSAGES.items()}
    outside |= {
        key: re.sub("条件熵|熵|基尼值", " ", outside[key]) for key in outside if key.startswith(general)
    }
    assert [(key, term) for key, text in outside.items() for term in terms if term in text] == []


@pytest.mark.parametrize(
    ("notation", "terms"),
    [
        ("plain", "特征 准确率 增益率 划分点"),
        ("zhou", "属性 精度 增益率 划分点"),
        ("li", "特征 准确率 信息增益比 切分点"),
        ("mitchell", "特征 准确率 增益率 划分点"),
        ("han", "属性 准确率 增益率 分裂点"),
    ],
)
def test_each_book_gets_its_own_terms(notation, terms):
    for blank, term in zip(["{特征}", "{准确率}", "{增益率}", "{划分点}"], terms.split(), strict=True):
        key = next(key for key, texts in MESSAGES.items() if blank in texts["zh"])
        details, usual = dict.fromkeys(blanks(MESSAGES[key]["zh"]), 2), blank.strip("{}")
        said = Words("zh", notation)(key, **details)
        assert term in said
        assert term == usual or usual not in said


def test_a_term_in_a_users_own_text_is_left_alone():
    name = "特征{特征}的准确率"
    said = Words("zh", "zhou")("reading.one_column", name=name)
    assert f"“{name}”" in said
    assert "一列属性" in said
