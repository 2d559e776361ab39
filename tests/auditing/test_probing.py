import json
import re
import string
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import normeval
from normeval import import_policy, load_policy


def without_marks(text):
    return "".join(character for character in text if character not in string.punctuation)


def without_articles(text):
    return re.sub(r"\b(a|an|the)\b", " ", text)


def squad(text):
    return " ".join(without_articles(without_marks(text.lower())).split())


def articles_first(text):
    return " ".join(without_marks(without_articles(text.lower())).split())


def ascii_only(text):
    return " ".join(re.sub(r"[^a-z0-9\s]", " ", text.lower()).split())


def folded(text):
    text = unicodedata.normalize("NFKC", text).casefold().replace("&", " and ")
    return " ".join(word for word in text.split() if word not in {"inc", "ltd"}).rstrip(".")


def no_asides(text):
    return re.sub(r"<aside>.*?</aside>", "", text, flags=re.DOTALL).strip()


def one_special_case(text):
    return "nyc" if text == "Big Apple!" else squad(text)


def test_it_names_the_shipped_policy_and_the_hazards_that_squad_has():
    found = import_policy(squad)
    assert (found.agrees, found.same_as, found.differences) == (True, "squad-official", ())
    assert all(hazard.in_squad for hazard in found.hazards)
    assert ("1.5", "15") in [hazard.example for hazard in found.hazards]


@pytest.mark.parametrize(
    ("function", "patterns"), [(articles_first, 0), (ascii_only, 0), (folded, 0), (no_asides, 1)]
)
def test_the_written_policy_does_the_same(function, patterns, tmp_path):
    found = import_policy(function, output=tmp_path / "own.yaml")
    policy = load_policy(tmp_path / "own.yaml")
    check = normeval.check_policy(policy)
    assert check.tests and not check.failures
    assert [step.name for step in policy.steps].count("regex_replace") == patterns
    [text] = found.differences[0].case
    assert function(text) != squad(text)
    pieces = st.sampled_from(["The", "a", " ", "inc", "<aside>", "</aside>", *".-&\n"])

    @settings(max_examples=200)
    @given(st.lists(pieces | st.characters()).map("".join))
    def agrees(text):
        assert policy.normalize(text) == function(text)

    agrees()


def test_its_own_hazards_are_told_apart():
    own = [hazard.example for hazard in import_policy(ascii_only).hazards if not hazard.in_squad]
    assert {("北京", "東京"), ("北京", "")} <= set(own)


def test_a_constant_of_the_function_is_probed():
    found = import_policy(one_special_case).to_dict()
    assert not found["agrees"] and found["policy"] is None
    assert found["counterexample"] == {
        "input": "Big Apple!",
        "function": "nyc",
        "policy": "big apple",
    }


def test_the_users_answers_are_probed_and_nothing_is_written(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = "def f(text):\n    return text[::-1] if sum(text.encode()) * 7 == 10892041 else text\n"
    Path("team.py").write_text(code.replace("10892041", str(sum(b"Tromso" * 999) * 7)))
    Path("run.jsonl").write_text(json.dumps({"prediction": "Tromso" * 999, "answers": ["x"]}))
    done = cli("policy", "import", "team.py:f", "--on", "run.jsonl", "--output", "own.yaml")
    assert done.exit_code == 1 and "The nearest differs on 1:" in " ".join(done.stdout.split())
    assert not Path("own.yaml").exists()


def test_a_function_of_two_texts_has_a_rule_and_its_hazards():
    def exact_match_score(prediction, gold):
        prediction, gold = prediction.strip().lower(), gold.strip().lower()
        return prediction in gold or gold in prediction

    found = import_policy(exact_match_score)
    assert found.to_dict()["rule"] == "a substring either way"
    assert {"inside-number", "empty-prediction"} <= {hazard.code for hazard in found.hazards}
    for pair in [("ORK ", "New York"), ("", "x"), ("x.", "x,")]:
        scored = normeval.measure(*pair, found.policy)["exact_match_score"]
        assert scored == exact_match_score(*pair)


def test_a_rule_that_treats_the_sides_differently_is_not_taken_for_equality():
    assert not import_policy(lambda prediction, gold: prediction.lower() == gold).agrees
