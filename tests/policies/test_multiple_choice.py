import pytest
from hypothesis import given
from hypothesis import strategies as st

import normeval

CHOSEN = {
    "B": [
        *["B", "b", "(B)", "B.", "B)", "[B]", "**B**", "Option B", "'B'", "$B$", "B) Lima"],
        *["B. Lima", "B: Lima", "B - Lima", "(B) Lima", "Lima (B)", "B\n\nA is a trap."],
        *[r"\boxed{\text{(B)}}", r"\boxed{\textbf{(B)}\ 42}", r"$\boxed{\text{B. Lima}}$"],
        *["Answer: b", "Answer: (b) Lima", "ANSWER: B", '{"answer": "B"}', "<answer>B</answer>"],
        *["答案：B", "故选B。", "答案是B选项", "Antwort: B", "Die richtige Antwort ist B."],
        *["Answer: b) lima", "答案：（Ｂ）", '{"choice": "B"}', "Answer: B.Lima", "Probably B"],
        *["Answer: B, A is a trap", "Answer: B) Incorrect", "A is wrong, so B.", "B is my answer."],
        "The answer is B because A is too small.",
        "The answer is B, not C.",
        "The answer is option B.",
        "The answer is not A, it is B.",
        "The best answer is B",
        "The correct choice is (B).",
        "The correct answer is **B. A rise in prices**.",
        "The correct answer is:\n\n**B) Lima**\n\nA) Cusco was the old capital.",
        "Answer: B. Vitamins A and C",
        "Answer: B) Both (A) and (C)",
        "Answer: B) E. coli",
        "Answer: B. Type A or type C",
        "Answer: B (Lima)",
        "Answer: B\nExplanation: A is correct only in winter.",
        "Answer: A\nWait, that is wrong. I choose B.",
        "The answer is A. Wait, no. The answer is B.",
        "A is tempting, but B is right.",
        "A is wrong. C is wrong. That leaves B.",
        "Between B and C, I choose B.",
        "C is incorrect; choose B.",
        "I would not pick A. I'd go with B.",
        "I think it is B.",
        "I believe B is correct.",
        "It's B.",
        "Option B is the correct answer.",
        "A is correct? No. B is correct.",
        "A is correct. Actually, B is correct.",
        "A patient with these signs has sepsis, which matches option B.",
        "The capital of Peru is (B) Lima.",
        "The capital of Peru is B. Lima",
        "A) Cusco - incorrect\nB) Lima - correct\nC) Quito - incorrect",
        "A) Cusco\nB) Lima\nC) Quito\n\nB is correct.",
        "B) Lima\n\nWhy not the others:\nA) Cusco is inland.\nC) Quito is abroad.",
        "Peru's seat of government is on the coast.\n\n**B**",
        "<think>A? I pick A.</think>B",
        "B\n\nQuestion: And Chile's?\nA. Santiago\nAnswer: A",
    ],
    "A": [
        *["A", "a", "A.", "Answer: A. 40%", "The answer is (A) True.", "A is correct."],
        *["The answer is A because it is.", "A. A patient", "Answer: A) I and II"],
    ],
    "I": ["Answer: I", "I choose I.", "(I)"],
    "A C": [
        *["A, C", "C and A", "AC", "CA", "A C", "A & C", "a,c", "(A) and (C)", "A; C", "A、C"],
        *['{"answer": ["C", "A"]}', r"\boxed{A} and \boxed{C}", r"\boxed{A, C}", "答案：AC"],
        "The correct options are A and C.",
        "The answers are A and C.",
        "Both A and C are correct.",
        "A is correct. B is wrong. C is correct.",
        "Answer: A) Lima and C) Quito",
        "Answer: A. Lima, C. Quito",
        "Answer:\nA) Lima\nC) Quito",
        "Answer: A and C, because B is false.",
    ],
}
NO_CHOICE = [
    *["A patient needs fluids.", "The answer is A patient with fever", "A 45-year-old man"],
    *["I am not sure.", "I don't know", "B cells make antibodies.", "Answer: E. coli", "C++"],
    *["It is vitamin C.", "It is a fever.", "D-Day", "A.D. 79", "A or B", "A/B", "Answer: A or B"],
    *["Answer: B) Lima or C) Cusco", "It is B or maybe C.", "Is it B?", "Not B.", "B is wrong."],
    *["B) Lima is incorrect.", "I doubt it is B.", "I would not choose B.", "It is not (B)."],
    "Option B describes a fever, and option C a rash.",
    "If B is correct, the rest follows.",
    "Some say B is correct.",
    "The answer is B. Or C.",
    r"Either \boxed{A} or \boxed{B}",
    "Let us see:\nA) Cusco\nB) Lima",
]


def chosen(output):
    text = normeval.load_policy("multiple-choice").extraction(output)
    return text if set(text.split()) <= set("ABCDEFGHIJ") else None


@pytest.mark.parametrize(
    ("output", "letters"), [(text, letters) for letters in CHOSEN for text in CHOSEN[letters]]
)
def test_the_choice_is_found(output, letters):
    assert chosen(output) == chosen(output.replace("\n", "\r\n")) == letters


@pytest.mark.parametrize("output", NO_CHOICE)
def test_nothing_was_chosen(output):
    assert chosen(output) is None


@pytest.mark.parametrize("gold", ["B", "b", "(B)", "B) Lima", r"\text{(B)}"])
def test_a_gold_is_read_as_a_choice(gold):
    assert normeval.score("I pick B.", gold, "multiple-choice").exact_match == 1


letter_lists = st.lists(st.sampled_from("ABCDE"), min_size=1, unique=True)


@given(letter_lists, letter_lists, st.sampled_from(["", " ", ", ", " and "]))
def test_exact_match_is_the_same_set_in_any_order(given_letters, gold, joint):
    score = normeval.score(
        f"Answer: {joint.join(given_letters)}", ",".join(gold), "multiple-choice"
    )
    assert score.exact_match == (set(given_letters) == set(gold))
