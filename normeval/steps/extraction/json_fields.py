"""Answers in a field of a JSON object, or in the argument of an agent's finishing call."""

from collections.abc import Iterator
from functools import cached_property
from operator import itemgetter

from pydantic import Field

from normeval.steps.engine.chain import ExtractionChain
from normeval.steps.extraction.calls import finishing_calls, may_hold_call
from normeval.steps.extraction.loose_json import JsonObject, json_objects, plain_key, value_at
from normeval.steps.extraction.marks import Mark, MarkStep
from normeval.steps.registry import register_step


@register_step
class ExtractJson(MarkStep):
    """Keep the answer field of the last JSON object that has one, fenced or not.

    Python's quotes are read too. A list becomes its items, separated by commas. A field that is
    null or cut off leaves nothing. An agent's finishing call, such as `final_answer("Oslo")`,
    gives its argument.
    """

    name = "extract_json"
    revision = 3
    examples = (
        ({}, '{"reasoning": "Not Bergen.", "answer": "Oslo"}'),
        ({"keys": ["city"]}, "```json\n{'city': ['Oslo', 'Bergen']}\n```"),
        ({}, '{"name": "finish", "arguments": {"message": "Oslo"}}'),
    )

    keys: tuple[str, ...] = Field(
        default=(
            *("final_answer", "answer", "short_answer", "correct_answer", "answers"),
            *("antwort", "réponse", "respuesta", "resposta", "risposta", "ответ", "答案"),
        ),
        min_length=1,
        description="Field names, the preferred first. Case, spaces, `_` and `-` are ignored.",
    )

    @cached_property
    def _ranks(self) -> dict[str, int]:
        return {plain_key(key): rank for rank, key in enumerate(self.keys)}

    def extract(self, text: str, later: ExtractionChain) -> str:
        return super().extract(text, later) if may_hold_call(text) else text

    def marks(self, text: str) -> Iterator[Mark]:
        for answers, _, end in reversed(self._objects(text)):
            yield from (Mark(answer, end) for answer in reversed(answers))

    def left_to_others(self, text: str) -> str:
        # An object's other fields are reasoning.
        pieces, position = [], 0
        for answers, start, end in self._objects(text):
            pieces += [text[position:start], answers[-1]]
            position = end
        return "".join([*pieces, text[position:]])

    def _objects(self, text: str) -> list[tuple[list[str], int, int]]:
        """The answers, start and end of each object or finishing call that holds any."""
        objects = [
            (answers, found.start, found.end)
            for found in json_objects(text)
            if (answers := self._answers(text, found))
        ]
        starts = {start for _, start, _ in objects}
        calls = [call for call in finishing_calls(text) if call.start not in starts]
        objects += [([call.answer], call.start, call.end) for call in calls]
        return sorted(objects, key=itemgetter(1))

    def _answers(self, text: str, found: JsonObject) -> list[str]:
        """The values of the best answer field, which may be repeated."""
        ranked = [
            ((field.depth, self._ranks[field.key]), value)
            for field in found.fields
            if field.key in self._ranks and (value := value_at(text, field.value_start)) is not None
        ]
        best = min((rank for rank, _ in ranked), default=None)
        return [value for rank, value in ranked if rank == best]
