import pytest

import normeval


def reward(output, gold="Oslo"):
    score = normeval.score(output, gold, "llm-reward")
    return score.exact_match, score.f1


@pytest.mark.parametrize(
    "output",
    [
        "<answer>Oslo</answer>",
        "<think>Answer: Bergen? <answer>Bergen</answer>?</think>\n<answer> **Oslo** </answer>",
        "<search>q</search><information><answer>Bergen</answer></information><answer>Oslo",
        "Oslo</answer>",
        "<answer>Oslo</answer> It may be worth a visit.",
        "Answer: Oslo (confidence: 90%)",
        "Final answer: $\\boxed{\\text{Oslo}}$",
        "**Answer:** Oslo",
        "The answer is Oslo.\n<answer>\\boxed{Oslo}</answer>",
        "The answer is a city on a fjord.\n<answer>Oslo</answer>",
        "Answer: The capital of Norway is Oslo.\n\\boxed{Oslo}",
        'The answer is "Oslo". <answer>Oslo</answer>',
        "So the answer is <answer>Oslo</answer>.",
        "Therefore, the final answer is:\n\\[\n\\boxed{Oslo}\n\\]",
        "Final Answer: The final answer is $\\boxed{Oslo}$. I hope it is correct.",
        '```json\n{"why": "Not Bergen.", "answer": "Oslo"}\n```',
        '{"why": "At first, the answer is Bergen. No.", "answer": "Oslo"}',
        'Answer:\n```json\n{"answer": "Oslo"}\n```',
    ],
)
def test_one_marked_answer_is_paid(output):
    assert reward(output) == (1, 1)


@pytest.mark.parametrize(
    "output",
    [
        "Oslo",
        "It is Oslo.",
        "<answer>Oslo</answer> possibly Bergen",
        "<answer>Oslo</answer> oder Bergen",
        "<answer>Oslo</answer> It could also be Bergen.",
        "<answer>Oslo</answer>\nCorrection: Bergen",
        "<answer>Bergen</answer>\nCorrection: Oslo",
        'final_answer("Bergen")\nfinal_answer("Oslo")',
        "<think><answer>Oslo</answer></think>",
        "<think><answer>Oslo</answer>",
        "<tool_response><answer>Oslo</answer></tool_response>Oslo",
        "<|im_start|>tool\n<answer>Oslo</answer><|im_end|>",
        "<answer>Bergen</answer><answer>Oslo</answer>",
        "<answer>Oslo</answer><answer>Bergen</answer>",
        "<answer>Bergen<answer>Oslo</answer>",
        "<answer>Oslo</answer> or Bergen",
        "Answer: Oslo. Maybe Bergen.",
        "\\boxed{Bergen} Final answer: Oslo",
        "\\boxed{Oslo} \\boxed{",
        "Answer: Bergen\nAnswer: Oslo",
        "Answer: Bergen\n<answer>Oslo</answer>",
        "The answer is Bergen. \\boxed{Oslo}",
        "The answer is not \\boxed{Oslo}.",
        '{"answer": "Bergen", "answer": "Oslo"}',
        "<answer>Answer: Bergen\nAnswer: Oslo</answer>",
    ],
)
def test_no_answer_or_several_are_not_paid(output):
    assert reward(output) == (0, 0)


@pytest.mark.parametrize(
    ("answer", "gold"),
    [
        *[("yes no", "yes"), ("yes no", "no"), ("yes or no", "yes"), ("true false", "true")],
        *[("not Oslo", "Oslo"), ("anything but Oslo", "Oslo"), ("It isn't Oslo", "Oslo")],
        *[("Lima or Oslo", "Oslo"), ("maybe Oslo", "Oslo"), ("Lima/Oslo", "Oslo")],
        *[("Lima; Oslo", "Oslo"), ("Lima\nOslo", "Oslo"), ("Lima Quito Oslo", "Oslo")],
        *[("1914, 1916, 1918", "1918"), ("1914 1918", "1918"), ("A B C D", "B")],
        *[("\\boxed{Bergen} or \\boxed{Oslo}", "Oslo"), ("\\boxed{1}\\boxed{2}", "2")],
        ('{"answer": ["Bergen", "Oslo"]}', "Oslo"),
        ("I don't know if it is Oslo", "Oslo"),
    ],
)
def test_a_hedge_a_negation_or_a_list_of_guesses_is_not_paid(answer, gold):
    assert reward(f"<answer>{answer}</answer>", gold) == (0, 0)


@pytest.mark.parametrize("gold", ["To be or not to be", "1, 4, 9", "Trinidad and Tobago", "no"])
def test_a_gold_may_itself_look_like_one(gold):
    assert reward(f"<answer>{gold}</answer>", gold) == (1, 1)


def test_one_answer_may_be_spelled_in_two_ways():
    assert reward("Answer: 1/2\n\\boxed{\\frac{1}{2}}", "1/2") == (1, 1)
    assert reward("The answer is 1,000.\n\\boxed{1000}", "1000") == (1, 1)


def test_a_partial_answer_keeps_its_f1():
    assert reward("<answer>Mary Shelley</answer>", "Mary W. Shelley") == (0, pytest.approx(0.8))


def test_the_marks_are_the_policys_own():
    policy = {"extends": "llm-reward", "configure": {"extract_tag": {"tags": ["city"]}}}
    assert normeval.score("<city>Oslo</city>", "Oslo", policy).f1 == 1
    assert normeval.score("<answer>Oslo</answer>", "Oslo", policy).f1 == 0


@pytest.mark.parametrize(
    ("reply", "gold"),
    [
        ("<answer>half of 80</answer>", "80"),
        ("<answer>3 dozen</answer>", "3"),
        ("<answer>0.777...</answer>", "0.777"),
        ("<answer>-0.777...</answer>", "0.777..."),
        ("<answer>10<sup>3</sup></answer>", "10"),
        ("<answer>31</answer> I stand corrected: 32.", "31"),
    ],
)
def test_the_golds_digits_in_another_value_earn_nothing(reply, gold):
    assert normeval.score(reply, gold, policy="llm-reward").f1 == 0
