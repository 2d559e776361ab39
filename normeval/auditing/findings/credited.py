"""Why a prediction and a gold that differ came to match."""

import re
from collections.abc import Iterator, Sequence

from normeval.auditing.findings.edits import Clue, Edit, ExtractedAnswer, edits_of, skeleton
from normeval.auditing.findings.finding import ERROR, severity_rank
from normeval.auditing.findings.merges.capitals import case_clues
from normeval.auditing.findings.merges.formulas import formula_clues
from normeval.auditing.findings.merges.lost_marks import bracket_clues, mark_clues
from normeval.auditing.findings.merges.rewrites import rewrite_clues
from normeval.auditing.findings.merges.small_words import article_clues, joined_word_clues
from normeval.auditing.findings.respelling import is_respelling, without_respelling
from normeval.scoring.scorer import Scorer

_ABBREVIATION = re.compile(r"\b(?:dr|st|mrs?|ms|jr|sr|no|mt|ft|in|co|gen|sat|sun|mar|fig)\.", re.I)


def credited_clues(
    scorer: Scorer, answer: ExtractedAnswer, golds: Sequence[str]
) -> tuple[str, list[Clue]]:
    """For a row that matches: the gold that it matches with the least doubt, and that doubt.

    `scorer` extracts nothing, here and wherever an `ExtractedAnswer` is at hand.
    """
    candidates = list(dict.fromkeys(golds)) or [""]
    if len(candidates) > 1:
        matching = [g for g in candidates if scorer.score(answer.extracted, [g]).exact_match]
        candidates = matching or candidates
    cases = []
    for gold in candidates:
        if not (clues := pair_clues(scorer, answer, gold)):
            return gold, []
        cases.append((gold, clues))
    return max(cases, key=lambda case: severity_rank(case[1][0].code))


def pair_clues(scorer: Scorer, answer: ExtractedAnswer, gold: str) -> list[Clue]:
    """One clue for each code, the most severe first."""
    edits = list(edits_of(scorer.policy, answer, gold))
    if not edits or is_respelling(*edits[0].before):
        return []
    edits = [edit for edit in map(without_respelling, edits) if edit.before != edit.after]
    if not edits:
        return []
    given, final = edits[0].before, edits[-1].after
    if any(not text.strip() or text in scorer.abstentions for text in final):
        emptied = [side for side in (1, 0) if given[side].strip() and not final[side].strip()]
        if not emptied:
            return []
        have_same_letters = skeleton(given[0]) and skeleton(given[0]) == skeleton(given[1])
        if not have_same_letters:
            return [_emptied_clue(edits, emptied[0])]
    clues: dict[str, Clue] = {}
    for detect in _DETECTORS:
        for clue in detect(edits):
            clues.setdefault(clue.code, clue)
    # A lost mark says more than that two formulas differ.
    if "notation-lost" not in clues and ERROR not in map(severity_rank, clues):
        clues |= {clue.code: clue for clue in formula_clues(edits)}
    return sorted(clues.values(), key=lambda clue: severity_rank(clue.code))


def _emptied_clue(edits: Sequence[Edit], side: int) -> Clue:
    step = next(edit.step for edit in edits if not edit.after[side].strip())
    return Clue.quoting("both-emptied", step, "Nothing is left of {}.", edits[0].before[side])


def _abbreviation_clues(edits: Sequence[Edit]) -> Iterator[Clue]:
    found = [{word.lower() for word in _ABBREVIATION.findall(text)} for text in edits[0].before]
    for side in (1, 0):
        for word in sorted(found[side] - found[1 - side]):
            for edit in edits:
                if word not in edit.after[side].lower():
                    yield Clue.quoting("mark-dropped", edit.step, "{} loses its full stop.", word)
                    return


_DETECTORS = (
    mark_clues,
    bracket_clues,
    case_clues,
    article_clues,
    joined_word_clues,
    rewrite_clues,
    _abbreviation_clues,
)
