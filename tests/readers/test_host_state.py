"""Reading leaves the process-wide settings of the program that calls it as they were."""

import csv
import gc

import pytest

from normeval.base.errors import InputError
from normeval.readers import ReadOptions, open_sources

LONG = "x" * 200_000
FILES = {
    "a.csv": "pred,gold\n" + f"{LONG},a\n" * 12,
    "a.tsv": "pred\tgold\n" + f'"a\n{LONG}"\ta\n' * 12,
    "a.jsonl": [{"pred": LONG, "gold": "a"}] * 12,
    "a.json": [{"pred": LONG, "gold": "a"}] * 12,
}


@pytest.fixture(params=[True, False], ids=["collecting", "not collecting"])
def is_unchanged(request):
    limit = csv.field_size_limit(2**17)
    (gc.enable if request.param else gc.disable)()
    yield lambda: (csv.field_size_limit(), gc.isenabled()) == (2**17, request.param)
    csv.field_size_limit(limit)
    gc.enable()


@pytest.mark.parametrize("name", FILES)
def test_between_batches_and_after_them(name, is_unchanged, write):
    [source] = open_sources([write(name, FILES[name])], None, ReadOptions())
    assert is_unchanged()
    lengths = []
    for batch in source.batches():
        assert is_unchanged()
        lengths += map(len, batch.predictions)
    assert is_unchanged()
    assert len(lengths) == 12
    assert min(lengths) >= len(LONG)


@pytest.mark.parametrize(
    ("name", "text"), [("a.csv", f'pred,gold\n"{LONG},a\n'), ("a.json", "[{")], ids=["csv", "json"]
)
def test_after_a_refusal(name, text, is_unchanged, read, write):
    with pytest.raises(InputError, match="line"):
        read(write(name, text))
    assert is_unchanged()
