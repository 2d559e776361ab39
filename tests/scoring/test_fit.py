"""The warning that a policy does not fit the data."""

import pytest

import normeval
from normeval.auditing import answer_kinds

RUN_ON = "Oslo\nPassage:\nThe fjord freezes in some winters, and ships wait."
REASONED = "<think>Bergen is large, but it is not that.</think>\nSo the answer is Oslo."
SENTENCE = "The capital of Norway is Oslo."
METALS = ["tin", "lead", "zinc"]


def warnings(given, *policies, **options):
    report = normeval.evaluate(*given, policies=policies or None, **options)
    return [text for text in report.warnings if "may not fit" in text]


def rows(prediction, golds, share=1.0, total=20):
    odd = round(share * total)
    predictions = ["Lima"] * (total - odd) + [prediction] * odd
    return predictions, ["Lima"] * (total - odd) + [golds] * odd


KINDS = [
    (RUN_ON, "Oslo", "first line", "longbench-triviaqa"),
    ("Oslo\n\nQ: Capital of Peru?\nA: Lima", "Oslo", "first line", "longbench-triviaqa"),
    ("Oslo\nIt is the capital", "Oslo", "first line", "longbench-triviaqa"),
    (REASONED, "Oslo", "reasoning", "llm"),
    (r"We add them up and get \boxed{42}", "42", "reasoning", "llm"),
    ("Having weighed it all, the answer is Oslo", "Oslo", "reasoning", "llm"),
    ("Let me see.\nFinal answer: Oslo", "Oslo", "reasoning", "llm"),
    ('{"answer": "Oslo"}', "Oslo", "markup", "llm"),
    (SENTENCE, "Oslo", "sentences", "llm"),
    (SENTENCE, "Bergen", "sentences", "llm"),
    ("It lies in Oslo, I would think.", "Oslo", "sentences", "llm"),
    ("They mined tin and lead in the hills near the town.", METALS, "sentences", "llm"),
    ("tin\nlead\niron", METALS, "lists", "list-items"),
    ("The metals are:\n1. Tin\n2. Iron", METALS, "lists", "list-items"),
    ("<think>Which?</think>\n- tin\n- iron", METALS, "lists", "list-items"),
    ('["tin", "iron"]', METALS, "lists", "list-items"),
    ("zinc, tin", METALS, "lists", "list-items"),
    ("zinc, tin and lead", "tin, lead, zinc", "lists", "list-answers"),
    ("B) Lima", "B", "letter", "multiple-choice"),
    ("A patient like this needs fluids.\nAnswer: C", "(C)", "letter", "multiple-choice"),
    ("B", "B. Lima", "letter", "multiple-choice"),
    ("他毕业于北京大学。", "北京大学", "character tokens", "multilingual"),
    ("東京タワーです", "東京タワー", "character tokens", "multilingual"),
    ("อยู่ที่กรุงเทพ", "กรุงเทพ", "character tokens", "multilingual"),
]


@pytest.mark.parametrize(("prediction", "golds", "kind", "cure"), KINDS)
def test_one_warning_names_the_kind_and_a_policy_that_ends_it(prediction, golds, kind, cure):
    given = rows(prediction, golds)
    [warning] = warnings(given)
    assert kind in warning and f"-p {cure}" in warning
    assert warnings(given, cure) == warnings(given, "squad-official", cure) == []


@pytest.mark.parametrize("prediction", ["B", "(B) Lima"])
@pytest.mark.parametrize("gold", ["Lima", "1"])
def test_letters_are_seen_where_the_golds_are_none(prediction, gold):
    assert "-p multiple-choice" in warnings(rows(prediction, gold))[0]


def test_a_list_is_never_cut_to_its_first_line():
    [warning] = warnings(rows("tin\nlead\nzinc", METALS, share=0.4))
    assert "(8 of 20 rows sampled)" in warning and "first line" not in warning


@pytest.mark.parametrize(
    ("given", "policies"),
    [
        (rows(RUN_ON, "Oslo", share=0.1, total=100), []),
        (rows(SENTENCE, "Oslo", total=2), []),
        (rows("one\ntwo", "one\ntwo"), []),
        (rows("C", "B"), []),
        (rows("Oslo, Norway", "Bergen, Norway"), []),
        (rows("May 4, 1990", "May 5, 1990"), []),
        (rows("the old harbour of Oslo", "Oslo"), []),
        (rows(SENTENCE, "The capital of Norway is Bergen."), []),
        (rows(SENTENCE, []), []),
        (rows(SENTENCE, "Oslo"), ["flashrag"]),
        (rows("他毕业于北京大学。", "北京大学"), ["mlqa-zh"]),
        (rows("東京タワーです", "東京タワー"), ["jsquad"]),
        (rows(RUN_ON, "Oslo"), ["dpr-has-answer"]),
    ],
)
def test_no_warning_for_a_few_rows_or_answers_that_the_policy_reads(given, policies):
    assert warnings(given, *policies) == []


def test_latex_golds_get_math():
    given = rows(r"So we get \boxed{\dfrac{1}{2}}", r"\frac{1}{2}", share=0.4)
    assert "-p math" in warnings(given)[0]
    assert "-p math" in warnings(rows(r"\sqrt{8}", r"2\sqrt{2}"), "llm")[0]
    assert warnings(given, "math") == []


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_sample_is_bounded(jobs):
    assert "of 300 rows" in warnings(rows(RUN_ON, "Oslo", total=10_000), jobs=jobs)[0]


def test_plain_answers_load_no_other_policy_and_no_grammar(monkeypatch):
    monkeypatch.setattr(answer_kinds, "load_shipped", pytest.fail)
    monkeypatch.setattr(answer_kinds, "listed_items", pytest.fail)
    assert warnings(rows("Answer: Oslo", "Oslo", share=0.1)) == []
    assert warnings(rows("Oslo, Norway", "Bergen")) == []


def test_real_short_answers_get_no_warning(data):
    squad = data / "squad"
    datasets = [normeval.read(path) for path in data.glob("nq/NQ_*")] + [
        normeval.read(squad / f"{name}.json", squad / f"dev-{version}.json")
        for name, version in [("v1-logistic", "v1.1"), ("v2-bert", "v2.0")]
    ]
    assert [text for dataset in datasets for text in warnings([dataset])] == []


def test_real_sentences_get_the_warning(data):
    [warning] = warnings([normeval.read(data / "nq/NQ301_text-davinci-003_zeroshot.jsonl")])
    assert "sentences" in warning
