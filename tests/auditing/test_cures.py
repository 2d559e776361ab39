import pytest

import normeval
from normeval.auditing.findings.codes import CODES
from normeval.auditing.findings.finding import Cure, Finding, Group

POLICIES = sorted({name for code in CODES.values() for name in code.policies})
ROWS = [
    (code.example.prediction, code.example.gold) for code in CODES.values() if code.example.gold
]
ROWS += [("5!", "5"), ("5 Cal", "5 cal"), ("Shh", "SHH"), ("15 million dollars", "1.5 million")]


def findings(prediction, gold, policy="squad-official"):
    return {f.code: f for f in normeval.explain(prediction, gold, policy).findings}


@pytest.mark.parametrize("policy", ["squad-official", *POLICIES])
def test_each_policy_that_a_cure_names_ends_the_finding(policy):
    for row in ROWS:
        for code, finding in findings(*row, policy).items():
            assert policy not in finding.cured_by
            for name in finding.cured_by:
                assert name in finding.cure
                assert code not in findings(*row, name), (row, name)


def test_a_cure_leaves_out_a_policy_that_merges_the_pair_too():
    assert findings("15", "1.5")["decimal-lost"].cured_by == ("squad-numeric", "open-domain")
    assert findings("env", ".env")["notation-lost"].cured_by == ("code",)
    assert findings("275 percent growth", "2.75 percent")["decimal-lost"].cured_by


def test_a_groups_cure_says_how_many_rows_it_clears():
    def cure(*names):
        cures = [tuple(Cure("use -p", name, True) for name in own) for own in names]
        rows = [
            Finding("symbol-lost", str(n), "", "", None, "", cures=own)
            for n, own in enumerate(cures)
        ]
        return Group("symbol-lost", rows).cure

    assert cure(("open-domain", "code"), ("code",)) == "use -p code"
    assert cure(("code",), ("code",), ()) == "use -p code (for 2 of the 3 rows)"
    assert cure((), ()) == CODES["symbol-lost"].advice


def mine(*steps, **keys):
    return {"name": "mine", "steps": [*steps, "collapse_whitespace"], **keys}


NO_INC = {"remove_words": {"words": ["Inc"]}}
NO_DIGITS = {"regex_replace": {"id": "no_digits", "pattern": r"\d"}}


@pytest.mark.parametrize(
    ("prediction", "gold", "policy", "cure"),
    [
        # A benchmark's policy is never edited or given up.
        ("15", "1.5", "triviaqa", "also score with -p squad-numeric or open-domain"),
        # Nor is a policy for German given one for English.
        (
            "15",
            "1.5",
            "mlqa-de",
            "extend mlqa-de and replace remove_punctuation with fold_punctuation",
        ),
        # Another policy would lose the extraction, the verdict or the domain's steps.
        ("Answer: sad", "SAD", "llm", "extend llm and replace casefold with lowercase_words"),
        (
            "Rontgen",
            "Röntgen",
            "biomedical",
            "extend biomedical and add fold_accents before the other steps",
        ),
        ("Answer: Oslo", "Oslo", "open-domain", "use -p llm"),
        ("five", "5", "raw", "use -p squad-numeric or open-domain"),
        # A user's own policy is edited.
        (
            "15",
            "1.5",
            mine("remove_punctuation"),
            "replace remove_punctuation with fold_punctuation",
        ),
        (
            "15",
            "1.5",
            mine("fold_punctuation", "remove_punctuation"),
            "set keep: . in remove_punctuation",
        ),
        ("vitamin", "vitamin a", mine("remove_articles"), "set cautious: true in remove_articles"),
        ("Apollo 11", "Apollo 13", mine(NO_DIGITS), "narrow or drop no_digits"),
        ("Answer: Oslo", "Oslo", mine(), "add extract_final_answer under extract"),
        ("ﬁn", "fin", mine("unicode_normalize"), "set form: NFKC in unicode_normalize"),
        # Either step alone would make the match.
        ("who", "WHO", mine("lowercase", "casefold"), CODES["case-lost"].advice),
    ],
)
def test_a_cure_fits_the_policy_in_use(prediction, gold, policy, cure):
    assert next(iter(findings(prediction, gold, policy).values())).cure == cure


@pytest.mark.parametrize(
    ("prediction", "gold", "policy"),
    [
        ("- ase", "-ase", "llm"),
        ("Dr", "Dr.", "open-domain"),
        ("apple", "Apple", "llm"),
        ("Acme", "Acme Inc", mine(NO_INC, tests={"match": [["Bolt Inc", "Bolt"]]})),
    ],
)
def test_no_edit_is_offered_that_loses_ordinary_matches_or_the_policys_own(
    prediction, gold, policy
):
    [finding] = findings(prediction, gold, policy).values()
    assert finding.cures == ()


def test_audit_and_explain_give_one_cure():
    [result] = normeval.audit(["five"], ["5"])
    assert (
        Group("missed-number", result.findings).cure == findings("five", "5")["missed-number"].cure
    )


def test_a_match_that_is_likely_right_has_a_cure_only_if_it_is_wrong():
    assert findings("1500", "1,500")["thousands-assumed"].cure.startswith("if the match is wrong, ")


def test_an_edit_that_would_not_load_is_not_offered():
    id_is_taken = mine({"lowercase": {"id": "numbers"}})
    assert findings("five", "5", id_is_taken)["missed-number"].cures == ()


def test_a_frozen_file_is_extended_and_not_edited(cli, tmp_path):
    (tmp_path / "own.yaml").write_text("steps: [remove_punctuation]")
    frozen = tmp_path / "frozen.yaml"
    frozen.write_text(cli("policy", "freeze", tmp_path / "own.yaml").stdout)
    assert findings("15", "1.5", frozen)["decimal-lost"].cure.startswith(f"extend {frozen} and ")


def test_a_policy_of_the_same_run_is_not_proposed_as_new():
    audit = normeval.audit(["15"], ["1.5"], ["squad-official", "open-domain"])
    assert audit["squad-official"].findings[0].cure == "see the score under open-domain"


def test_a_cure_is_for_the_policy_that_the_row_selects():
    branches = {"a": "squad-official", "b": mine("remove_punctuation")}
    policy = {"name": "both", "select": {"by": "kind", "policies": branches}}
    [result] = normeval.audit(["15"] * 2, ["1.5"] * 2, policy, fields={"kind": ["a", "b"]})
    assert [finding.cure for finding in result.findings if finding.code == "decimal-lost"] == [
        "for these rows, select squad-numeric or open-domain",
        "in mine, replace remove_punctuation with fold_punctuation",
    ]
