"""The same rows under many variants of a policy, with no step run twice on one text.

Variants that are made by `Policy.replace` share their step objects, and most steps leave most
texts alone. So each stage runs on each distinct text once.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, islice

from normeval.metrics.measuring import Values
from normeval.metrics.row import Row
from normeval.policy.model import Policy
from normeval.scoring.batch import Batch
from normeval.scoring.scorer import Scorer
from normeval.steps.engine.chain import ExtractionChain
from normeval.steps.engine.pipeline import TextFunction, advance_batch
from normeval.steps.engine.protection import ProtectedText, plain


class StageCache:
    """Remembers what each stage made of each text."""

    def __init__(self) -> None:
        # By the stage's id. Holding the stage keeps that id from being used again.
        self._results: dict[int, tuple[TextFunction, dict[str, str]]] = {}

    def apply(self, stages: Iterable[TextFunction], texts: Sequence[str]) -> Sequence[str]:
        """The texts as they are compared."""
        return list(map(plain, self.advance(stages, texts)))

    def advance(self, stages: Iterable[TextFunction], texts: Sequence[str]) -> Sequence[str]:
        """The texts for further stages: their settled spans stay protected."""
        for stage in stages:
            _, known = self._results.setdefault(id(stage), (stage, {}))
            if unseen := list(set(texts).difference(known)):
                for old, new in zip(unseen, advance_batch([stage], unseen), strict=True):
                    # An unchanged text is not stored twice.
                    is_unchanged = new == old and type(new) is not ProtectedText
                    known[old] = str(old) if is_unchanged else new
            texts = list(map(known.__getitem__, texts))
        return texts

    def apply_to_groups(
        self, stages: Iterable[TextFunction], groups: Sequence[Sequence[str]], last: bool = True
    ) -> list[tuple[str, ...]]:
        """`apply` for each group, or `advance` if these are not the `last` stages."""
        run = self.apply if last else self.advance
        results = iter(run(stages, list(chain.from_iterable(groups))))
        return [tuple(islice(results, len(group))) for group in groups]


class Trial:
    """A batch on which variants are tried. `positions` say which of its rows are wanted."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.stages = StageCache()
        self._chains: dict[tuple[int, ...], ExtractionChain] = {}

    def scores(self, variant: Scorer, positions: Sequence[int]) -> list[Values]:
        """What `variant.measure` gives for each row."""
        zeros = (0.0,) * len(variant.columns)
        rows = self.rows(variant.policy, positions)
        return [variant.assess(row)[0] if row else zeros for row in rows]

    def answers(self, policy: Policy, positions: Sequence[int]) -> list[str]:
        """The predictions after extraction."""
        predictions = [self.batch.filled_predictions[position] for position in positions]
        return self._extract(policy.extraction, predictions)

    def rows(self, policy: Policy, positions: Sequence[int]) -> list[Row | None]:
        """What `Scorer.prepare` gives for each row, and None for a missing prediction."""
        batch, answers = self.batch, self.answers(policy, positions)
        raw_golds = [tuple(batch.answers[position]) for position in positions]
        if policy.extract_gold:
            flat = iter(self._extract(policy.gold_extraction, list(chain(*raw_golds))))
            raw_golds = [tuple(islice(flat, len(golds))) for golds in raw_golds]
        outputs = [batch.filled_predictions[position] for position in positions]
        rows: list[Row | None] = list(
            map(
                Row,
                self.stages.apply(policy.steps, answers),
                self.stages.apply_to_groups(policy.steps, raw_golds),
                answers,
                raw_golds,
                map(batch.question, positions),
                outputs,
            )
        )
        for n, position in enumerate(positions):
            is_missing = batch.predictions[position] is None
            is_emptied = not answers[n].strip() and outputs[n].strip()
            if is_missing or (is_emptied and policy.scoring.emptied == "zero"):
                rows[n] = None
        return rows

    def _extract(self, extraction: ExtractionChain, texts: list[str]) -> list[str]:
        # Stages that look ahead belong to a chain, so chains of the same steps must be one.
        extraction = self._chains.setdefault(tuple(map(id, extraction.steps)), extraction)
        pairs = zip(texts, self.stages.apply(extraction.stages, texts), strict=True)
        # An untouched text stays the same object, and so keeps its spans.
        return [old if new == old else new for old, new in pairs]
