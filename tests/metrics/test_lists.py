import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import normeval


def scores(prediction, golds, policy="list-answers"):
    found = normeval.measure(prediction, golds, policy)
    return found["exact_match"], round(found["item_f1"], 2)


@pytest.mark.parametrize(
    ("prediction", "gold"),
    [
        ("tin, zinc, and iron.", "iron, tin and zinc"),
        ("1. Tin\n2. Zinc\n3) Iron", "iron; tin; zinc"),
        ("* **Tin**\n* **Zinc**", "zinc, tin"),
        ("• tin • zinc", "zinc, tin"),
        ("The two metals are:\n\n- tin\n- zinc", "zinc, tin"),
        ("The two metals: tin and zinc", "zinc, tin"),
        ("Let me see.\nAnswer:\n- tin\n- zinc", "zinc, tin"),
        ("<think>lead?</think><answer>tin; zinc; and iron</answer>", "zinc, iron, tin"),
        ('["tin", "z\\u00efnc"]', "zinc, tin"),
        ("['tin', 'zinc']", "zinc, tin"),
        ('{"answer": ["tin", "zinc"]}', "zinc, tin"),
        (["tin", "zinc"], "zinc and tin"),
        ("tin, zinc, tin", ["zinc", "tin"]),
        ("- 3\n- 5", "5, 3"),
        ("1,2,3", "3, 2, 1"),
        ("-1, 2,500.5", "2500.5; -1"),
        ("May 3, 2020 and June 4, 2021", "4 June 2021, 2020-05-03"),
        ("one hundred and five, seven", "7, 105"),
        ("2,4-D, atrazine", "atrazine; 2,4-D"),
        ("Cuba, Trinidad and Tobago", ["Trinidad and Tobago", "Cuba"]),
        (["Cuba", "Trinidad and Tobago"], "Trinidad and Tobago, Cuba"),
        ("Austin, Texas; Paris, France", "Paris, France\nAustin, Texas"),
        ("Star Wars: A New Hope, Alien", "Alien; Star Wars: A New Hope"),
        ("北京、上海", "上海，北京"),
        ("", []),
    ],
)
def test_the_same_set(prediction, gold):
    assert scores(prediction, [gold] if gold else []) == (1, 1)


@pytest.mark.parametrize(
    ("prediction", "gold", "f1"),
    [
        ("Paris, Texas; Austin, France", "Paris, France; Austin, Texas", 0),
        ("1,500", "1, 500", 0),
        ("1, 500", "500; 1,500", 0.5),
        ("tin or zinc", "tin, zinc", 0),
        ("tin zinc", "tin, zinc", 0),
        ("tin, zinc", "tin zinc", 0),
        ("These are not metals: tin, zinc", "tin, zinc", 0.5),
        ("tin, not zinc", "tin, zinc", 0.5),
        ("tin, zinc, lead", "tin, zinc", 0.8),
        ("- 5", "5", 0),
        ("May 3, 2020; June 4, 2021", "May 3, 2021; June 4, 2020", 0),
        ("", "tin", 0),
    ],
)
def test_another_set(prediction, gold, f1):
    assert scores(prediction, [gold]) == (0, f1)


def test_the_best_gold_counts():
    assert scores("tin, zinc", ["tin, lead", "zinc, tin, iron"]) == (0, 0.8)


@pytest.mark.parametrize(
    ("prediction", "expected"),
    [("KRAS", (0, 0.67)), ("ERBB1 and KRAS", (1, 1)), ("EGFR, ERBB1", (0, 0.67)), ("TP53", (0, 0))],
)
def test_required_items_with_synonyms(prediction, expected):
    golds = [["EGFR", "ERBB1"], ["KRAS"]]
    assert scores(prediction, golds, "list-items") == expected
    report = normeval.evaluate([prediction], [golds], "list-items")
    assert (round(report.results[0].f1 / 100, 2), report.warnings) == (expected[1], ())


def test_a_synonym_of_two_items_stands_for_one():
    golds = [["x", "shared"], ["y", "shared"]]
    assert scores("shared", golds, "list-items") == (0, 0.67)
    assert scores("shared, x", golds, "list-items") == (1, 1)


ITEMS = st.lists(
    st.sampled_from(["tin", "New York", "1,500", "7", "May 3, 2020", "IL-6", "the Nile", "2.5 mg"]),
    min_size=1,
    max_size=5,
)
WRITERS = st.sampled_from(
    [", ".join, "; ".join, " and ".join, "\n".join, json.dumps, lambda own: "- " + "\n- ".join(own)]
)


@settings(max_examples=150)
@given(st.data(), ITEMS, ITEMS, WRITERS, WRITERS)
def test_scores_are_those_of_the_sets_in_any_order_and_form(data, ours, theirs, write, other):
    ours = [*ours, "lead"]
    f1 = round(2 * len({*ours} & {*theirs}) / (len({*ours}) + len({*theirs})), 2)
    prediction, golds = write(data.draw(st.permutations(ours))), data.draw(st.permutations(theirs))
    assert scores(prediction, golds, "list-items") == (0, f1)
    assert scores(prediction, [other([*golds, "lead"])])[0] == ({*ours} == {*theirs, "lead"})
