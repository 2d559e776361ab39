import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import normeval
from normeval.auditing.findings.codes import CODES
from normeval.language.currencies import CURRENCY_BY_SIGN
from tests import strategies


def found(prediction, golds, policy="squad-official", scope=None, **options):
    findings = normeval.explain(prediction, golds, policy, **options).findings
    return {f.code: f.step for f in findings if scope in (None, f.scope)}


def squad_with(**edits):
    return {"name": "mine", "extends": "squad-official", **edits}


def only(pattern, replacement=""):
    step = {"id": "own", "pattern": pattern, "replacement": replacement}
    return {"name": "mine", "steps": [{"regex_replace": step}, "collapse_whitespace"]}


@pytest.mark.parametrize("code", CODES)
def test_each_example_raises_its_code_until_it_is_cured(code):
    prediction, gold, cured_by, policy = CODES[code].example
    golds = [] if gold is None else [gold]
    assert code in found(prediction, golds, policy)
    assert cured_by is None or code not in found(prediction, golds, cured_by)


@pytest.mark.parametrize(
    ("prediction", "gold", "policy", "code"),
    [
        ("15", "1.5", only(r"\."), "decimal-lost"),
        ("1 5", "1.5", only(r"\W", " "), "decimal-lost"),
        ("8", "−8", only(r"[^\w\s]"), "sign-lost"),
        ("12", "1 2", only(" "), "digits-joined"),
        ("1/2", "1-2", only(r"\W", " "), "notation-lost"),
        ("F", "F♯", only(r"[^\w\s]"), "symbol-lost"),
        ("€5", "£5", only(r"[^\w\s]"), "qualifier-lost"),
        ("Apollo 11", "Apollo 13", only(r"\d"), "content-dropped"),
        ("北京 2008", "東京 2008", only(r"[^ -~]"), "content-dropped"),
        ("北京", "東京", only(r"[^ -~]"), "both-emptied"),
        ("3.14", "3.19", only(r"(\.\d)\d", r"\1"), "number-changed"),
        ("कि", "क", only(r"\p{M}"), "letters-lost"),
        ("Oslo [12]", "Oslo", only(r"\[\d+\]"), "words-dropped"),
        ("MI", "heart attack", only("MI", "heart attack"), "alias-applied"),
    ],
)
def test_findings_follow_what_a_users_pattern_did(prediction, gold, policy, code):
    assert found(prediction, gold, policy, "credited") == {code: "own"}


def test_one_plugin_step_that_does_everything_is_audited():
    official = normeval.load_policy("squad-official")

    class AllInOne(normeval.Step):
        name = "all_in_one"

        def __call__(self, text):
            return official.normalize(text)

    policy = official.replace(name="mine", steps=(AllInOne(),))
    for code, example in ((name, code.example) for name, code in CODES.items()):
        if example.policy == "squad-official" and CODES[code].scope == "credited":
            assert found(example.prediction, example.gold, policy)[code] == "all_in_one"


def test_the_step_that_lost_the_mark_is_named_among_others():
    policy = squad_with(before=["numbers"])
    assert found("fifteen", "1.50", policy, "credited") == {"decimal-lost": "remove_punctuation"}
    assert found("102", "10²", "squad-nfkc", "credited") == {"digits-joined": "unicode_normalize"}


@pytest.mark.parametrize(
    ("prediction", "gold", "policy"),
    [
        ("5.0", "5", "squad-numeric"),
        ("` ` hold on''", "Hold On", "squad-official"),
        ("``apollo 13''", "Apollo 13", "squad-official"),
        ("0.0%", "0%", "open-domain"),
        ("15/03/2024", "2024/03/15", "open-domain"),
        ("15.03.2024", "2024.03.15", "open-domain"),
        ("$(5)", "-$5", "open-domain"),
        ("(1,234)", "-1,234", {"name": "mine", "steps": ["accounting_negatives"]}),
        ("एमपीईजी-4", "एमपीईजी 4", "multilingual"),
        (".50", "0.5", "squad-numeric"),
        ("1.5 million", "1,500,000", "squad-numeric"),
        ("minus eight", "−8", "squad-numeric"),
        ("50 percent", "50%", "squad-numeric"),
        ("3,14", "3.14", "squad-numeric-eu"),
        ("3 p.m.", "15:00", "open-domain"),
        ("15/03/2024", "March 15th, 2024", "open-domain"),
        ("2024-03-04", "4 March 2024", "open-domain"),
        ("five kilometres", "5 km", "open-domain"),
        ("five dollars", "$5", "open-domain"),
        ("can't", "cannot", "open-domain"),
        ("Simon & Garfunkel", "Simon and Garfunkel", "open-domain"),
        ("U.S.", "the United States", "open-domain"),
        ("well-known type O-", "well known type O-", "open-domain"),
        ("vitamin a c", "Vitamin A, C", "squad-official"),
        ("1.234,5", "1234,50", "squad-numeric-eu"),
        ("1.234,567", "1234,567", "squad-numeric-eu"),
        ("5 \u00b5g", "5 \u03bcg", "biomedical"),
        ("negative 5", "-5", "squad-numeric"),
        ("10²", "10^2", "multilingual"),
        ("5 mcg", "5 µg", "biomedical"),
        ("Straße", "STRASSE", "multilingual"),
        ("<think>1.5 or -15, C++?</think>Answer: **15**", "15", "llm"),
        ("So it is $\\boxed{42}$.", "42", "llm"),
        ("```python\nx = 1\n```", "x = 1", "code"),
        ("el Nilo", "la Nilo", "mlqa-es"),
        ("1 . 5", "1.5", "dpr-has-answer"),
        (r"\frac{1}{2}", "1/2", "llm"),
        ("1/2", r"$\dfrac{1}{2}$", "llm"),
        (r"\frac{a+b}{2}", "(a + b)/2", "llm"),
        ("0.0025", r"2.5 \times 10^{-3}", "llm"),
        ("5 square meters", "5 m²", "open-domain"),
        ("Example.org/rules/", "example.org/rules", "open-domain"),
        ("alpha-helix", "α-helix", "biomedical"),
        (r"\sqrt{2}", "sqrt(2)", "squad-official"),
    ],
)
def test_a_faithful_rewriting_raises_no_alarm(prediction, gold, policy):
    explanation = normeval.explain(prediction, gold, policy)
    assert explanation.score.exact_match == 1
    assert [f for f in explanation.findings if f.severity != "info"] == []


@pytest.mark.parametrize("sign", [*CURRENCY_BY_SIGN, "₿", "CHF "])
def test_a_minus_sign_counts_ahead_of_every_currency(sign):
    assert "sign-lost" in found(f"{sign}500", f"-{sign}500", scope="credited")


@pytest.mark.parametrize(
    ("prediction", "gold", "code"),
    [
        (r"\sqrt{2}", r"-\sqrt{2}", "symbol-lost"),
        (r"\frac{12}{3}", r"\frac{1}{23}", "digits-joined"),
        ("2(x+1)", "2x+1", "notation-lost"),
        ("5 Cal", "5 cal", "unit-changed"),
        ("about 5 Cal", "5 cal each", "unit-changed"),
    ],
)
def test_another_formula_or_unit_is_no_respelling(prediction, gold, code):
    assert found(prediction, gold, scope="credited")[code] in ("remove_punctuation", "lowercase")


def test_a_dropped_denial_counts_in_other_languages():
    assert found("schuldig", "nicht schuldig", only("nicht"), "credited") == {
        "content-dropped": "own"
    }


@pytest.mark.parametrize(
    ("prediction", "is_abstention"),
    [
        ("I don't know.", True),
        ("I cannot answer that. The passage is about rivers.", True),
        ("The passage does not mention it.", True),
        ("N/A", True),
        ("I am not sure, but Oslo.", False),
        ("Oslo", False),
    ],
)
def test_a_refusal_is_an_abstention_unless_it_goes_on_to_answer(prediction, is_abstention):
    assert ("missed-abstention" in found(prediction, [])) is is_abstention


def test_protected_spans_are_shown_as_plain_text():
    policy = squad_with(before=[{"protect": {"pattern": "[A-Z]-7"}}])
    [finding] = normeval.explain("B-7 15", "B-7 1.5", policy).findings[:1]
    assert (finding.code, finding.step) == ("decimal-lost", "remove_punctuation")
    [result] = normeval.audit(["x"], ["B-7 1.5"], policy)
    assert [f.message for f in result.findings] == ['"B-7 1.5" would accept "B-7 15".']


def test_a_harmless_match_with_any_gold_clears_the_row():
    assert found("15.", ["1.5", "15"], scope="credited") == {}
    assert found("a tiger", ["the tiger", "tiger"], scope="credited") == {}
    assert found("15.", ["1.5", "16"], scope="credited") == {"decimal-lost": "remove_punctuation"}


def test_an_emptied_answer_is_a_false_abstention_but_a_declared_one_is_not():
    assert found("The", []) == {"both-emptied": "remove_articles"}
    assert found(" ", []) == {}
    assert found("No answer.", [], no_answer="no answer") == {}
    assert "both-emptied" in found("No answer.", ["*"], no_answer="no answer")


def test_spans_are_audited_in_any_order():
    [result] = normeval.audit(
        [["x+y", "a-b."], ["Oslo", "8"]], [[["a-b", "x+y"]], [["-8", "Oslo"]]], "drop"
    )
    assert result.exact_match == 100
    assert [(f.id, f.code) for f in result.findings if f.scope == "credited"] == [
        ("2", "sign-lost")
    ]


@pytest.mark.parametrize(
    "gold", ["São Paulo", "SÃO", "Åland", "Â", "1914-1918", "1,000", "N-S", "北"]
)
def test_sound_golds_are_not_exposed(gold):
    assert found("x", gold) == {}


@pytest.mark.parametrize("text", ["Beyoncé", "1914–18", "Łódź", "Москва", "5\u00a0km", "東京"])
@pytest.mark.parametrize("encoding", ["cp1252", "latin-1"])
def test_misdecoded_golds_are_exposed(text, encoding):
    assert "gold-misdecoded" in found("x", text.encode().decode(encoding, "replace"))


def test_a_step_that_would_credit_a_wrong_answer_is_not_suggested():
    assert found("fifteen", "1.5", scope="missed") == {}
    assert found("fifteen", "15", scope="missed") == {"missed-number": "numbers"}


def test_an_unknown_phrase_is_an_abstention_only_if_it_recurs():
    predictions = ["Keine Antwort."] * 6 + ["Oslo", "Bergen", "Keine Antwort"]
    golds = [[]] * 8 + [["Oslo"]]
    [result] = normeval.audit(predictions, golds)
    assert [(f.id, f.code) for f in result.findings] == [(n, "missed-abstention") for n in "123456"]
    assert normeval.audit(predictions, golds, no_answer="keine antwort").results[0].findings == ()


PIECES = [
    *" .,-+#*/:'\"()$%\u00a0\n²½−İßǅ٣北\ud800\0",
    "1",
    "500",
    "a",
    "A",
    "An",
    "the",
    "x",
    "Mg",
    "US",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=8).map("".join)


@pytest.mark.parametrize("name", strategies.POLICIES)
@settings(max_examples=15)
@given(texts=st.lists(TEXTS, min_size=10, max_size=10))
def test_any_text_can_be_audited(name, texts):
    policy = normeval.load_policy(name)
    # A policy that compares letters refuses golds that are never letters.
    texts = [*texts, *"BCDE"]
    predictions = [*map(policy.normalize, texts), *texts]
    audit = normeval.audit(predictions, [[text] for text in texts * 2], policy)
    steps = {step.id for step in policy.extract + policy.steps}
    credited = [f for f in audit.results[0].findings if f.scope == "credited"]
    assert all(f.step in steps and f.prediction != f.gold for f in credited)


def test_the_real_false_credits_are_found(data):
    squad = normeval.read(data / "squad/v2-bert.json", data / "squad/dev-v2.0.json")
    for dataset, expected in [
        (squad, ("sign-lost", "40%", "-40%")),
        (normeval.read(data / "nq/NQ_EMDR2.jsonl"), ("symbol-lost", "ab", "AB+")),
    ]:
        [result] = normeval.audit(dataset)
        errors = [(f.code, f.prediction, f.gold) for f in result.findings if f.severity == "error"]
        assert errors == [expected]


@pytest.mark.parametrize(("system", "credited"), [("DPR", 1171), ("EMDR2", 1429)])
def test_lower_case_predictions_raise_few_alarms(data, system, credited):
    [result] = normeval.audit(normeval.read(data / f"nq/NQ_{system}.jsonl"))
    assert result.credited_rows == credited
    alarms = [f for f in result.findings if f.scope == "credited" and f.severity != "info"]
    assert len(alarms) <= 5
