import pytest

import normeval
from normeval.auditing.policy_check import order_warnings

END = "collapse_whitespace"
MI = {"aliases": {"table": {"myocardial infarction": ["MI"]}}}


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        (
            ["remove_punctuation", "numbers", END],
            "'numbers' needs the decimal point, but 'remove_punctuation'",
        ),
        ([{"remove_punctuation": {"replacement": "space"}}, "numbers", END], "the decimal point"),
        (
            [{"regex_replace": {"id": "mine", "pattern": "-"}}, "numbers", END],
            "minus sign, but 'mine'",
        ),
        ([{"unicode_normalize": {"form": "NFKC"}}, "numbers"], "superscripts"),
        (["lowercase", "units"], "'units' needs letter case, but 'lowercase'"),
        (["casefold", "lowercase_words"], "letter case"),
        (["remove_punctuation", "dates", END], "separators"),
        (["remove_punctuation", "times", END], "colon"),
        (["remove_punctuation", "expand_contractions", END], "apostrophe"),
        (["remove_articles", "lowercase", END], "before 'lowercase' folds case"),
        (["remove_punctuation", {"unicode_normalize": {"form": "NFKC"}}, END], "full-width"),
        (["lowercase", MI], "'MI' does not match"),
        (["lowercase", {"remove_words": {"words": ["Inc"]}}, END], "never sees 'Inc'"),
        ([END, "remove_articles"], "stray spaces"),
        ([{"regex_replace": {"pattern": "z", "engine": "re"}}], "cannot be timed out"),
    ],
)
def test_harmful_orders_get_one_warning(steps, message):
    [warning] = normeval.check_policy({"steps": steps}).warnings
    assert message in warning


@pytest.mark.parametrize(
    "policy",
    [
        {
            "steps": [
                MI,
                "numbers",
                "units",
                "lowercase",
                "remove_punctuation",
                "remove_articles",
                END,
            ]
        },
        {"steps": [{"remove_punctuation": {"keep": ".,-"}}, "numbers", END]},
        {"steps": ["lowercase", {"remove_words": {"words": ["inc"]}}, END]},
        {"extends": "squad-alnum", "before": ["numbers"]},
        {"extends": "lm-eval-nq-open"},
    ],
)
def test_sound_orders_and_inherited_choices_get_none(policy):
    assert normeval.check_policy(policy).warnings == ()


def test_only_the_lm_eval_policies_ship_a_doubtful_order():
    doubtful = [
        name
        for name in normeval.list_policies()
        if any(order_warnings(normeval.load_policy(name).steps))
    ]
    assert doubtful == ["lm-eval-nq-open", "lm-eval-triviaqa"]
