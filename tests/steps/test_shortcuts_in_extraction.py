"""Each way in which extraction avoids scanning a text gives what the plain scan gives."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import normeval
from normeval.steps.engine.shortcuts import matches_from, remove_at_line_starts
from normeval.steps.extraction import lead_ins, tags
from normeval.steps.extraction.lead_in_wordings import WORDINGS, lowered
from normeval.steps.text import markdown

PIECES = [
    *["*", "**", "_", "`", "```", "~~~", "\n", "\n\n", " ", "\r", "- ", "1. ", "# ", "> ", "---"],
    *["•", "a", "5", "<", ">", "/", "|", "[", "]", "◁", "▷", "think", "THINK", "answer", "İ", "é"],
    *["<think>", "[/THINK]", "◁think▷", "<answer>", "<search>", "\\boxed{", "}", "{", "$", "\\%"],
    *[
        "Answer: ",
        "ОТВЕТ:",
        "答案是",
        "Antwort",
        ":",
        "：",
        "\nQ: ",
        " Q: a?",
        "A: ",
        "</s>",
        "[a](/b)",
    ],
    *["final_answer(1)", "\n#### 7", "Confidence: 9%", "RÉPONSE:", "Thinking: ", "\nProblem: "],
    *['{"answer": 1}', "Action: a\nObservation: b", "```output", "Finish[a]", "<|user|>", "[INST]"],
]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
many = settings(max_examples=300)


@pytest.mark.parametrize(
    ("starts", "pattern"),
    [("`~", markdown._CODE), ("`~*_\n", markdown._CODE_OR_EMPHASIS), ("<[◁", tags._TAG)],
    ids=["code", "emphasis", "tags"],
)
@many
@given(texts)
def test_matching_from_known_starts(starts, pattern, text):
    found = [match.span() for match in matches_from(starts, pattern, text)]
    assert found == [match.span() for match in re.finditer(pattern, text)]


@pytest.mark.parametrize("pattern", [markdown._RULE, markdown._LIST_MARK, markdown._LINE_MARK])
@many
@given(texts)
def test_removing_at_line_starts(pattern, text):
    assert remove_at_line_starts(pattern, text) == re.subn(f"(?m)^{pattern}", "", text)


@many
@given(texts)
def test_seeking_nouns_by_plain_search(text):
    everywhere = {
        lead_ins._lead_in_at(text, start, start + len(noun), wording)
        for wording in WORDINGS
        for noun in wording.nouns
        for start in range(len(text))
        if lowered(text[start : start + len(noun)]) == noun
    }
    end = len(text.rstrip(" \t\r\n.…"))
    expected = sorted(found for found in everywhere if found and found.end < end)
    assert lead_ins.ExtractFinalAnswer()._lead_ins(text) == expected


class SeemsToHoldAnyCharacter(str):
    """Defeats the steps' tests for a character, so that their patterns run."""

    def __contains__(self, part):
        return len(part) == 1 or super().__contains__(part)


@many
@given(texts)
def test_skipping_a_text_that_lacks_a_steps_characters(text):
    policy = normeval.load_policy("llm")
    for step in (*policy.extraction.stages, policy.steps[0]):
        assert step(text).strip() == step(SeemsToHoldAnyCharacter(text)).strip()
