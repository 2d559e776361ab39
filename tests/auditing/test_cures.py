import pytest

import normeval
from normeval.auditing.findings.codes import CODES
from normeval.auditing.findings.finding import Finding, Group

POLICIES = sorted({name for code in CODES.values() for name in code.remedy.policies})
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
            assert policy not in finding.cure.replace(",", " ").split()
            for name in finding.cured_by:
                assert name in finding.cure
                assert code not in findings(*row, name), (row, name)


def test_a_cure_leaves_out_a_policy_that_merges_the_pair_too():
    assert findings("15", "1.5")["decimal-lost"].cure.startswith("-p squad-numeric or open-domain")
    assert findings("env", ".env")["notation-lost"].cured_by == ("code",)
    assert findings("275 percent growth", "2.75 percent")["decimal-lost"].cured_by


def test_a_groups_cure_says_how_many_rows_it_clears():
    def cure(*cures):
        rows = [
            Finding("symbol-lost", str(n), "", "", None, "", cured_by=c)
            for n, c in enumerate(cures)
        ]
        return Group("symbol-lost", rows).cure

    advice = CODES["symbol-lost"].remedy.advice
    assert cure(("open-domain", "code"), ("code",)) == f"-p code, or {advice}"
    assert cure(("code",), ("code",), ()) == f"-p code (for 2 of them), or {advice}"
    assert cure((), ()) == advice
