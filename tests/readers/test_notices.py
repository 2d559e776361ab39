"""Values that are read as written, with a warning; chats; and tables of other things."""

import pytest

import normeval
from normeval.base.errors import InputError
from normeval.readers import read_columns, read_prediction


@pytest.mark.parametrize(
    ("prediction", "gold", "warning"),
    [
        ("1984.0", "1984", "'1984.0' and '1984'"),
        ("-7", "-7.0", "'1984.0' and '1984'"),
        ("Oslo", "[Oslo, Christiania]", "looks like a list"),
        ("Oslo", "Oslo|Christiania", "--gold-separator '|'"),
        ("Oslo", "Oslo; Christiania", "--gold-separator ';'"),
        ("2.0", "2.0", ""),
        ("Web 2.0", "Web 2", ""),
        ("x", "[sic] it was", ""),
        ("x", "|x|", ""),
    ],
)
@pytest.mark.parametrize("is_joined", [False, True])
def test_cells_that_may_not_be_what_was_meant(prediction, gold, warning, is_joined, read, write):
    path = write("a.csv", f'id,pred,gold\n1,{prediction},"{gold}"\n')
    reading = read(path, path if is_joined else None)
    assert reading.pairs == [(prediction, [gold])]
    assert warning in reading.warnings if warning else not reading.warnings


def test_a_rare_sign_or_a_named_separator_is_no_hint(read, write):
    assert not read(write("a.csv", "pred,gold\nx,a; b\n" + "x,a\n" * 9)).warnings
    rows = [{"pred": "2.0", "gold": ["2"]}] + [{"pred": "x", "gold": ["a"]}] * 200
    assert not read(write("a.jsonl", rows)).warnings
    assert not read(write("a.csv", "pred,gold\nx,a|b\n"), gold_separator="|").warnings


@pytest.mark.parametrize(
    ("chat", "reply"),
    [
        ({"role": "assistant", "content": "a"}, "a"),
        ([{"from": "human", "value": "q"}, {"from": "gpt", "value": "a"}], "a"),
        ([{"role": "assistant", "content": "a"}, {"role": "tool", "content": "b"}], "a"),
        ([{"role": "assistant", "content": "a"}, {"role": "assistant", "tool_calls": []}], ""),
        ([{"role": "user", "content": "q"}], ""),
        ([{"role": "model", "content": [{"type": "thinking", "text": "b"}, {"text": "a"}]}], "a"),
    ],
)
def test_a_chat_gives_the_models_last_message(chat, reply, read, write):
    assert read_prediction(chat) == reply
    assert read(write("a.jsonl", [{"completion": chat, "gold": "x"}] * 2)).pairs[0][0] == reply


def test_a_cell_is_compared_with_a_number_by_value(write):
    path = write("a.csv", "pred,gold,score\n007,a,10\ny,b,3\nz,c,\n")
    good = "score >= `4`"
    examples = normeval.read(path, fields=good)
    assert [example.fields[good] for example in examples] == ["true", "false", None]
    assert [example.prediction for example in normeval.read(path, rows=f"[?{good}]")] == ["007"]


def test_the_columns_of_any_table(write):
    path = write("a.csv", "Labels;\nid;Verdict\n7;yes\n\n8;no\n")
    values, place = read_columns(path, ["id", "verdict"], ["system"])
    assert values == {"id": ["7", "8"], "verdict": ["yes", "no"]}
    assert place(1) == "a.csv, line 5"
    with pytest.raises(InputError, match="No row has 'system'"):
        read_columns(path, ["system"])
