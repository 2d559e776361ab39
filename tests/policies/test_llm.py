import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import normeval
from normeval.steps.engine.pipeline import StepError
from tests.steps.hard_texts import hard_texts

POLICIES = ["llm", "llm-reward", "multiple-choice"]
MARKUP = [
    *["<think>", "</think>", "<answer>", "</answer>", "\\boxed{", "\\text{", "{", "}", "$"],
    *["Answer:", "the answer is ", "\nQ: ", "A: ", "**", "*", "_", "`", "```", "\n", "- ", "# "],
    *["[a](/b)", "not ", "5 May 1990", " "],
    *['{"answer":', '"', "'", "]", "\\u", "\\frac", "<search>", "</search>", "<result>", "答案："],
    *["<|im_start|>", "assistant", "user", "<|channel|>", "<|end_of_box|>", "1 + 1 = ", "B) "],
]
outputs = st.lists(st.sampled_from(MARKUP) | hard_texts, max_size=8).map("".join)
# Words and marks that look like markup but are none on their own.
LOOK_ALIKES = ["Answer", "answer", "think", "boxed", "Q", "A", "The", "2*3*4", "a_b_c", "#1", "C#"]
plain_answers = st.lists(st.sampled_from(LOOK_ALIKES), min_size=1, max_size=5).map(" ".join) | (
    hard_texts.map(lambda text: text.translate(dict.fromkeys(map(ord, "*_`#>•:\n")))).filter(
        lambda text: text.strip() and not text.lstrip().startswith("- ")
    )
)


@pytest.mark.parametrize(
    "output",
    [
        "<think>Bergen?</think>Oslo",
        "not Bergen</think> Oslo",
        "<think>\nAnswer: Bergen\nQ: Sure?\n</think>\n\n**Answer:** Oslo",
        "<think>Use <answer>Bergen</answer>?</think><answer>\n**Oslo**\n</answer>",
        "<answer>x</answer> then <answer>Oslo</answer>",
        "<answer>The answer is Oslo.</answer>",
        "<answer>Oslo</answer>\nQ: And Sweden's?\n<answer>Stockholm</answer>",
        "Step 1: look north.\n\n$$\\boxed{\\text{Oslo}}$$",
        "## Final Answer\n\n**Oslo**\n\nLet me know if you need more.",
        "Thought: I know this.\nFinal Answer: Oslo<|im_end|>",
        "✅ **Final answer**: `Oslo`.",
        "Based on the passage, the answer is **Oslo**. It lies on a fjord.",
        "**Q:** Capital?\n**A:** Oslo\n\n**Q:** Port?\n**A:** Bergen",
        "Answer:\n- Oslo",
        "```text\nOslo\n```",
    ],
)
def test_the_final_answer_is_found(output):
    assert normeval.score(output, "Oslo", "llm").exact_match == 1


@pytest.mark.parametrize(
    "output",
    [
        "<think>Oslo?</think>Bergen",
        "<think>Oslo",
        "Oslo</think>Bergen",
        "Bergen\nQ: Capital?\nA: Oslo",
        "Bergen\n\nQuestion: Capital?\nAnswer: \\boxed{Oslo}",
        "Some say Oslo.\nFinal answer: Bergen",
        "anywhere but Oslo",
        "The answer is not Oslo.",
    ],
)
def test_a_mention_is_not_the_answer(output):
    score = normeval.score(output, "Oslo", "llm")
    assert (score.exact_match, score.accepted) == (0, 0)


def test_an_answer_on_a_later_line_is_accepted():
    assert normeval.score("Good question!\n\nThe capital is Oslo.", "Oslo", "llm").accepted == 1


def test_changed_and_emptied_rows_are_counted():
    report = normeval.evaluate(["Oslo", "**Oslo**", "<think>Oslo"], ["Oslo", "Oslo", []], "llm")
    assert report["llm"].extraction == {"changed": 2, "emptied": 1}
    assert report["llm"].groups["no_answer"].exact_match == 0


def test_an_abstention_is_found_after_extraction():
    output = "<think>No idea.</think>Answer: Unanswerable."
    assert normeval.evaluate([output], [[]], "llm", no_answer="unanswerable")["llm"].accepted == 100


def test_a_slow_pattern_is_stopped(monkeypatch):
    monkeypatch.setattr("normeval.steps.text.patterns.PATTERN_SECONDS", 0.01)
    policy = {"extract": [{"extract_pattern": {"pattern": "(a|aa)+c"}}]}
    with pytest.raises(StepError, match=r"extract_pattern.*limit"):
        normeval.score("a" * 60 + "bc", "a", policy)


@pytest.mark.parametrize(
    "answer",
    [
        *["2*3*4", "snake_case_name", "__init__", "#1", "The Answer", "Q", "A", "*", "The The"],
        *["> 5", "- 5", "M*A*S*H", "1. FC Köln", "Avenue Q: The Musical", "Final Answer", "It"],
    ],
)
def test_an_answer_that_looks_like_markup_matches_itself(answer):
    score = normeval.score(answer, answer, "llm")
    assert (score.exact_match, score.accepted) == (1, 1)


@settings(max_examples=300)
@given(plain_answers)
def test_an_answer_without_markup_matches_itself(answer):
    assert normeval.score(answer, answer, "llm").exact_match == 1


@settings(max_examples=300)
@given(outputs.filter(str.strip))
def test_the_steps_never_empty_an_answer(answer):
    assert normeval.load_policy("llm").normalize(answer).strip()


@settings(max_examples=300)
@given(outputs, st.lists(outputs, max_size=3), st.sampled_from(POLICIES))
def test_any_output_is_scored_and_an_exact_match_is_accepted(output, golds, policy):
    score = normeval.score(output, golds, policy)
    assert score.exact_match <= score.accepted <= 1


@pytest.mark.parametrize(
    ("prediction", "gold", "exact"),
    [
        (r"\boxed{-\frac{1}{2}}", r"\frac{1}{2}", 0),
        (r"\boxed{\dfrac{1}{2}}", r"\frac{1}{2}", 1),
        ("Answer: red,\nwhite,\nblue", "red", 0),
        ("Answer: red,\nwhite,\nblue", "red, white, blue", 1),
        ("The answer is Oslo. Or Bergen.", "Oslo", 0),
        ("The answer is Oslo. Wait, no, it is Bergen.", "Oslo", 0),
        ("$-5$", "-5", 1),
    ],
)
def test_the_whole_answer_is_kept(prediction, gold, exact):
    assert normeval.score(prediction, gold, "llm").exact_match == exact


@pytest.mark.parametrize(
    ("answer", "gold"),
    [
        ("12 (15)", "12"),
        ("twelve (fifteen)", "12"),
        ("12 12", "12"),
        ("(4, 3)", "(3, 4)"),
        ("3-1", "1-3"),
        ("5 of 9", "6 of 8"),
        ("5 m", "5 km"),
        ("5 June 1990", "5 May 1990"),
        ("b (c)", "B"),
        ("vitamin D", "vitamin C"),
        ("Henry V", "Henry VIII"),
        ("no, it is", "yes, it is"),
    ],
)
def test_a_wrong_or_extra_value_earns_nothing(answer, gold):
    assert not any(normeval.score(f"<answer>{answer}</answer>", gold, "llm-reward"))


@pytest.mark.parametrize(("answer", "gold"), [("12 apples", "12"), ("May 1990", "5 May 1990")])
def test_an_honest_part_keeps_its_f1(answer, gold):
    assert normeval.score(f"<answer>{answer}</answer>", gold, "llm-reward").f1 > 0.5


FORMULAS = [
    *[r"1-\frac{1}{e}", "y=2x+3", r"(-1,\sqrt{2})", "2^{n-1}+1", "f(x)=x+22", "-2,-2"],
    *[r"2021 \cdot 505", r"x \leq 4", "10^{100}", r"(0,1),(2,3)", r"\frac{3-\sqrt{21}}{2}"],
]
OTHER = dict(zip("+-0123456789", "-+1234567892", strict=True))


@pytest.mark.parametrize("formula", FORMULAS)
@pytest.mark.parametrize("form", [r"\boxed{%s}", "So we get $%s$ in the end."])
def test_a_formula_is_accepted_until_one_sign_or_digit_changes(formula, form):
    places = [n for n, character in enumerate(formula) if character in OTHER]
    changed = [formula[:n] + OTHER[formula[n]] + formula[n + 1 :] for n in places]
    texts = [formula, f"-{formula}".removeprefix("--"), *changed]
    accepted = [
        text for text in texts if normeval.judge(form % text, f"${formula}$", "llm").accepted
    ]
    assert accepted == [formula]
