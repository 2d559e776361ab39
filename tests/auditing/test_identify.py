import json
from pathlib import Path

import pytest

import normeval
from normeval.auditing.identify.figures import ReportedFigure, evidence_of
from normeval.auditing.identify.space import policy_keys, space

QUIZ = Path(__file__).parents[2] / "docs" / "examples" / "quiz.jsonl"


def test_the_first_options_are_squads_and_every_language_has_signs():
    assert normeval.load_policy(policy_keys(())).digest == normeval.load_policy().digest
    references = (normeval.load_policy(name).reference for name in normeval.list_policies())
    languages = {own.language[:2] for own in references if own and own.language}
    assert languages == space()["languages"].keys()


@pytest.mark.parametrize(
    ("typed", "inside", "outside"),
    [
        ("51.45", [51.445, 51.4549], [51.4449, 51.456]),
        ("51.40", [51.404], [51.41]),
        ("51,4 %", [51.44], [51.46]),
        ("51", [50.5, 51.5], [51.6]),
        ("0.5145", [51.452, 0.51452], [51.46]),
        (".51", [51.4], [51.6]),
        ("0.25%", [0.252], [25]),
    ],
)
def test_a_figure_matches_to_its_digits(typed, inside, outside):
    matches = ReportedFigure.of("f1", typed).matches
    assert all(map(matches, inside))
    assert not any(map(matches, outside))


@pytest.mark.parametrize("typed", ["", ".", "-3", "101", "nan", "1e2", "high"])
def test_anything_else_is_refused(typed):
    with pytest.raises(normeval.InputError, match="percentage or a fraction"):
        ReportedFigure.of("f1", typed)


def test_chance_is_the_share_of_nearby_figures_that_would_match():
    tried = [{"f1": score} for score in (50.0, 50.0, 50.31, 50.33, 49.5, 70)]
    evidence = evidence_of([ReportedFigure.of("f1", "50.0")], tried, rows=1000)
    assert evidence == (6, 5, 1, 4, 100 * 2 / 20)


def test_a_combination_is_found_and_its_policy_gives_the_figures(cli, tmp_path):
    steps = [{"regex_replace": {"pattern": "[.,!?]"}}, "collapse_whitespace"]
    [truth] = normeval.evaluate(normeval.read(QUIZ), policies={"steps": steps})
    figures = [f"--reported=EM={truth.exact_match:.2f}", f"--reported=f1={truth.f1 / 100:.5f}"]
    done = cli("identify", QUIZ, *figures, "--format", "json")
    matches = json.loads(done.stdout)["matches"]
    assert (done.exit_code, matches[0]["shipped"]) == (0, False)
    for match in matches:
        (tmp_path / "found.yaml").write_text(json.dumps(match["policy"]))
        [again] = normeval.evaluate(normeval.read(QUIZ), policies=tmp_path / "found.yaml")
        assert (again.exact_match, again.f1) == (match["exact_match"], match["f1"])
        assert again.f1 == pytest.approx(truth.f1, abs=0.0005)


def test_the_default_comes_first_and_a_short_figure_is_called_weak():
    [truth] = normeval.evaluate(normeval.read(QUIZ))
    found = normeval.identify(normeval.read(QUIZ), reported={"f1": round(truth.f1)}, jobs=2)
    assert found.matches[0].policy == {"extends": "squad-official"}
    assert "weak evidence" in " ".join(found.render().split())


def test_with_no_match_it_shows_the_nearest_and_fails(cli):
    done = cli("identify", QUIZ, "--reported", "f1=99.123", "--format", "json")
    data = json.loads(done.stdout)
    nearest = [own["f1"] for own in data["nearest"]]
    assert (done.exit_code, data["matches"]) == (1, [])
    assert nearest == sorted(set(nearest), reverse=True) != []


def test_the_spread_is_over_the_scorers_that_fit():
    def published(prediction, gold):
        data = normeval.identify([prediction] * 3, [gold] * 3).to_dict()
        return {own["name"] for own in data["published"]}, data

    english, data = published("“The Nile”", "Nile")
    assert {"squad-official", "triviaqa", "longbench-triviaqa"} <= english
    assert english.isdisjoint({"mlqa-zh", "mkqa-fr", "search-r1", "lm-eval-gsm8k-strict", "llm"})
    assert data["spread"]["exact_match"] == {"low": 0, "high": 100}
    deltas = {own["name"]: own["delta"] for own in data["departures"]}
    assert deltas["punctuation: Unicode deleted"] == {"exact_match": 100, "f1": 100}
    assert deltas["exact match: substring"] == {"exact_match": 100, "f1": 0}
    assert "mlqa-zh" in published("北京市", "北京")[0]
    assert "search-r1" in published("So <answer>Nile</answer>", "Nile")[0]


def test_a_real_figure(data):
    dataset = normeval.read(data / "nq" / "NQ_DPR.jsonl")
    found = normeval.identify(dataset, reported={"em": "40.91", "f1": "0.47785"})
    assert found.matches[0].name == "squad-official"


def test_articles_before_punctuation_is_found():
    predictions = ["the-end", "a-list", "x.the y", "Oslo", "it's"]
    found = normeval.identify(predictions, ["end", "list", "x y", "Lima", "its"], {"em": "80.00"})
    assert "articles: removed before punctuation" in [own.name for own in found.matches]


def test_another_languages_scorer_is_never_the_nearest():
    found = normeval.identify(["die Oslo", "la Lima", "x"], ["Oslo", "Lima", "y"], {"em": "34.56"})
    references = [own.shipped.reference for own in found.nearest if own.shipped]
    assert found.nearest and not any(own and own.language for own in references)
