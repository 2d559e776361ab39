import numpy
import pandas
import pyarrow
import pytest

from normeval.base.errors import InputError
from normeval.base.limits import MAX_ANSWER_CHARACTERS, MAX_GOLDS
from normeval.metrics.row import Spans
from normeval.readers import memory_source, read_golds, read_prediction

GOLDS = [["a", "b"], []]
PAIRS = [("x", ["a", "b"]), (None, [])]


@pytest.mark.parametrize(
    ("predictions", "answers"),
    [
        (("x", None), GOLDS),
        (iter(["x", float("nan")]), (tuple(golds) for golds in GOLDS)),
        (numpy.array(["x", None]), [numpy.array(golds) for golds in GOLDS]),
        (pandas.Series(["x", None], index=[1, 0]), pandas.Series(GOLDS)),
        (pandas.Series(["x", None], dtype="string"), [{"text": golds} for golds in GOLDS]),
        (pyarrow.array(["x", None]), pyarrow.array([{"text": golds} for golds in GOLDS])),
        ({"7": "x"}, {7: GOLDS[0], 8: []}),
        (
            [{"id": "b", "prediction_text": None}, {"id": "a", "prediction_text": "x"}],
            [{"id": id, "answers": {"text": golds}} for id, golds in zip("ab", GOLDS, strict=True)],
        ),
    ],
)
def test_the_forms_of_a_column(predictions, answers, examples_of):
    source = memory_source(predictions, answers)
    assert examples_of(source).pairs == examples_of(source).pairs == PAIRS
    assert len(source.warnings) == 1


def test_ids_and_fields(examples_of):
    fields = {"ok": numpy.array([True, False]), "by": {8: 1.5}}
    reading = examples_of(memory_source(["x", None], GOLDS, ids=range(7, 9), fields=fields))
    assert reading.ids == ["7", "8"]
    assert [example.fields for example in reading.examples] == [
        {"ok": "true", "by": None},
        {"ok": "false", "by": "1.5"},
    ]


def test_span_rows_are_counted():
    predictions = [["a", "b"], ["a"], "a", Spans("ab")]
    [batch] = memory_source(predictions, ["a", "a", [["a", "b"]], "a"]).batches()
    assert (batch.span_rows, batch.predictions) == (3, ["a b", "a", "a", "a b"])


@pytest.mark.parametrize(
    ("predictions", "answers", "more", "message"),
    [
        ("ab", ["a", "b"], {}, "predictions must be a list, not the single string"),
        (["a", "b"], "ab", {}, "answers must be a list, not the single string"),
        (["a"], ["a", "b"], {}, "differ in length: 1 and 2"),
        ([], [], {}, "empty"),
        (5, ["a"], {}, "not int"),
        ({"a"}, ["a"], {}, "not set"),
        (pandas.DataFrame({"p": ["a"]}), ["a"], {}, "one column"),
        ({"q": "a"}, ["a"], {}, "Only one"),
        (["a", "b"], ["a", None], {}, r"answers\[1\]: .*null or absent"),
        ([[{"speaker": "assistant"}]], ["a"], {}, r"predictions\[0\]"),
        (["a", "b"], ["a", "b"], {"ids": [7, "7"]}, "duplicate id '7'"),
        (["a"], ["a"], {"ids": [1, 2]}, "differ in length"),
        (["a"], ["a"], {"fields": {"by": [1, 2]}}, "differ in length"),
    ],
)
def test_what_is_no_column(predictions, answers, more, message):
    with pytest.raises(InputError, match=message):
        memory_source(predictions, answers, **more)


def test_one_row():
    given = [numpy.str_("a"), numpy.int64(7), pandas.NA, numpy.float32("nan"), ("a", 1)]
    assert list(map(read_prediction, given)) == ["a", "7", None, None, "a 1"]
    given = ["", 0, {"text": ["a"]}, [{"text": "a"}], {"b", "a"}, numpy.array([1, 2])]
    assert list(map(read_golds, given)) == [[""], ["0"], ["a"], ["a"], ["a", "b"], ["1", "2"]]


def test_one_row_has_the_limits():
    long = "a" * (MAX_ANSWER_CHARACTERS + 1)
    for read, value in [
        (read_prediction, long),
        (read_golds, long),
        (read_golds, [long]),
        (read_golds, ["a"] * (MAX_GOLDS + 1)),
    ]:
        with pytest.raises(InputError, match="limit"):
            read(value)
