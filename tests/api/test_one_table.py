"""The table for a paper: its columns, runs, clusters, stored metrics and abstentions."""

import csv
import json
import statistics
from pathlib import Path

import pytest

import normeval
from normeval.report.system_names import short_names
from normeval.scoring.results.gates import past_limit

RUNS = {"a": {1: 10, 2: 14, 3: 18}, "b": {1: 4, 2: 6, 3: 5}}


def write(path, records):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text("\n".join(map(json.dumps, records)))
    return path


def rows(right, total=20, **columns):
    """The first `right` rows are right. A column is a function of the row's number."""
    return [
        {"id": n, "prediction": f"The {n}." if n < right else "no", "answers": [str(n)]}
        | {name: value(n) for name, value in columns.items()}
        for n in range(total)
    ]


@pytest.fixture(autouse=True)
def runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for system, by_run in RUNS.items():
        for run, right in by_run.items():
            write(f"runs/NQ_{system}_{run}.jsonl", rows(right))


@pytest.fixture
def scored(cli):
    def run(*arguments):
        done = cli("score", *arguments, "--format", "json")
        assert done.exit_code == 0, done.stderr
        return json.loads(done.stdout)

    return run


def markdown_rows(text):
    lines = [line for line in text.splitlines() if line.startswith("|") and "---" not in line]
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in lines]


FILES = ("runs/NQ_a_3.jsonl", "runs/NQ_b_1.jsonl")
PATTERN = "runs/NQ_{system}_{run}.jsonl"


def test_metrics_and_decimals_make_the_columns(cli):
    options = ("--metric", "recall", "--metric", "em", "--decimals", 1, "--no-baseline", "--ci")
    assert markdown_rows(cli("score", *FILES, *options, "--format", "markdown").stdout) == [
        ["System", "Recall", "EM"],
        ["a_3", r"**90.0** [68.3, 98.8]\*", "**90.0** [68.3, 98.8]"],
        ["b_1", r"20.0 [5.7, 43.7]\*†", "20.0 [5.7, 43.7]†"],
    ]


def test_they_make_those_of_csv_too(cli):
    options = ("--metric", "recall", "--metric", "em", "--decimals", 1, "--ci", "--format", "csv")
    row = next(csv.DictReader(cli("score", *FILES, *options).stdout.splitlines()))
    metrics = [key for key in row if key in ("exact_match", "f1", "recall")]
    assert metrics == ["recall", "exact_match"]
    assert (row["ci_recall_low"], "delta_f1" in row) == ("68.3", False)


@pytest.mark.parametrize("files", [FILES, [PATTERN], ["runs/NQ_{system}_{dataset}.jsonl"]])
def test_markup_has_one_table_and_the_terminal_one_more_for_tests(cli, files):
    options = ("--ci", "-p", "squad-official", "-p", "raw")
    assert cli("score", *files, *options, "--format", "latex").stdout.count(r"\toprule") == 1
    assert cli("score", *files, *options, "--format", "markdown").stdout.count("| --- |") == 1
    assert cli("score", *files, *options).stdout.count("Paired test") == 1


def test_many_systems_are_listed_against_the_best(cli, scored):
    files = sorted(Path("runs").iterdir())
    text = cli("score", *files, "--ci", "--no-baseline").stdout
    pairs = [line for line in text.splitlines() if " vs " in line]
    assert len(pairs) == 5
    assert all("a_3" in line for line in pairs)
    assert len(scored(*files, "--ci", "--no-baseline")["paired_tests"]) == 15 * 2


def test_one_data_set_has_no_average(cli):
    text = cli("score", "runs/NQ_{system}_{dataset}.jsonl", "--dataset", 1, "--ci").stdout
    assert "average" not in text.lower()
    assert "b vs a" in text


@pytest.mark.parametrize(
    ("names", "short"),
    [
        ("NQ_DPR NQ_FiD-KD", "DPR FiD-KD"),
        ("a/test/preds b/test/preds", "a b"),
        ("llama-3.1-8b-it llama-3.2-3b-it", "3.1-8b 3.2-3b"),
        ("gpt-4 gpt-5", "gpt-4 gpt-5"),
        ("answers answers-new", "answers answers-new"),
        ("bert berta", "bert berta"),
    ],
)
def test_names_drop_what_they_share(names, short):
    assert list(short_names(names.split()).values()) == short.split()


def test_given_names_and_those_in_json_stay_whole(cli, scored):
    assert [result["system"] for result in scored(*FILES)["results"]] == ["NQ_a_3", "NQ_b_1"]
    assert "our base " in cli("score", *FILES, "--name", "our base", "--name", "our tuned").stdout


def test_runs_have_a_mean_and_a_deviation(cli, scored):
    first, second = scored(PATTERN)["results"]
    assert (first["system"], first["total"], first["exact_match"]) == ("a", 20, 70)
    assert first["groups"]["has_answer"]["total"] == 20
    assert first["delta"]["exact_match"] == 70
    assert first["runs"]["count"] == 3
    assert second["runs"]["sd"]["f1"] == pytest.approx(statistics.stdev([20, 30, 25]))
    assert "70.00 ± 20.00" in cli("score", PATTERN).stdout


def test_intervals_count_the_questions_of_runs(scored):
    for run in range(4):
        write(f"same/a_{run}.jsonl", rows(12))
    write("same/b_0.jsonl", rows(5))
    data = scored("same/{system}_{run}.jsonl", "--ci")
    once = scored("same/a_0.jsonl", "same/b_0.jsonl", "--ci")
    assert data["results"][0]["ci"] == once["results"][0]["ci"]
    assert data["paired_tests"][-1]["p_value"] == once["paired_tests"][-1]["p_value"]
    assert data["results"][1]["runs"]["sd"]["f1"] is None


def test_the_average_of_a_study_deviates_as_its_runs_do(scored):
    for dataset, by_run in {"x": [10, 20], "y": [20, 10]}.items():
        for run, right in enumerate(by_run):
            write(f"study/{dataset}/{run}.jsonl", rows(right))
    [average] = scored("study/{dataset}/{run}.jsonl", "--ci")["averages"]
    assert (average["f1"], average["runs"]["sd"]["f1"]) == (75, 0)


def test_runs_need_the_same_questions(cli):
    write("runs/NQ_a_4.jsonl", rows(10, total=19))
    done = cli("score", PATTERN)
    assert done.exit_code == 2
    assert "a:run-1 and a:run-4" in done.stderr


@pytest.mark.parametrize("file", ["rows.jsonl", "rows.csv"])
def test_a_per_example_file_gives_the_runs_back(cli, scored, file):
    results = scored(PATTERN, "--per-example", file)["results"]
    assert scored(file)["results"] == results
    changes = json.loads(cli("compare", file, file, "--format", "json").stdout)["results"]
    assert len(changes) == 6


def test_shards_of_runs_add():
    for run, right in RUNS["a"].items():
        write(f"first/{run}.jsonl", rows(right)[:12])
        write(f"second/{run}.jsonl", rows(right)[12:])
    first, second, whole = (
        normeval.evaluate(normeval.read(pattern, names="a"), ci=True)
        for pattern in ("first/{run}.jsonl", "second/{run}.jsonl", "runs/NQ_a_{run}.jsonl")
    )
    assert (first + second).to_dict() == whole.to_dict()


def test_clusters_count_once(scored):
    many = [write(f"m{n}.jsonl", rows(5 * n, 100, talk=lambda n: n // 5)) for n in (12, 5)]
    few = [write(f"f{n}.jsonl", rows(n)) for n in (12, 5)]
    clustered, plain = scored(*many, "--cluster", "talk"), scored(*few, "--ci")
    assert clustered["results"][0]["clusters"] == {"field": "talk", "count": 20}
    assert clustered["results"][0]["ci"] == plain["results"][0]["ci"]
    assert clustered["paired_tests"][-1]["p_value"] == plain["paired_tests"][-1]["p_value"]


def test_a_cluster_that_spans_data_sets_counts_once_in_their_average(scored):
    write("all.jsonl", rows(60, 100, talk=lambda n: n // 5, kind=lambda n: n % 5))
    [average] = scored("all.jsonl", "--dataset-field", "kind", "--cluster", "talk")["averages"]
    [plain] = scored(write("few.jsonl", rows(12)), "--ci")["results"]
    assert average["ci"]["f1"] == pytest.approx(plain["ci"]["f1"])


@pytest.mark.parametrize(
    ("talk", "message"),
    [(lambda n: n % 4, "different clusters"), (lambda n: n // 5 or None, "row 0: 'talk' has no")],
)
def test_clusters_must_be_complete_and_agree(cli, talk, message):
    write("a.jsonl", rows(9, talk=lambda n: n // 5))
    done = cli("score", "a.jsonl", write("b.jsonl", rows(7, talk=talk)), "--cluster", "talk")
    assert done.exit_code == 2
    assert message in done.stderr


def test_a_stored_column_is_a_metric_but_not_ours(cli, scored):
    files = [
        write(f"{name}.jsonl", rows(10, label=lambda n, most=most: n < most, grade=lambda n: 0.25))
        for name, most in {"a": 18, "b": 4}.items()
    ]
    options = ("--column", "label", "--column", "judge=grade", "--ci")
    data, plain = scored(*files, *options), scored(*files)
    result = data["results"][0]
    assert (result["label"], result["judge"], result["f1"]) == (90, 25, 50)
    assert result["stored_metrics"] == ["label", "judge"]
    assert result["signature"] == plain["results"][0]["signature"]
    assert "label" not in result["delta"]
    [test] = [test for test in data["paired_tests"] if test["metric"] == "label"]
    assert (test["difference"], test["p_value"]) == (-70, pytest.approx(2**-13))
    done = cli("score", *files, *options, "--fail-under", "label=50")
    assert "label‡" in done.stdout
    assert "b under squad-official: label 20.00 is under 50" in done.stderr


@pytest.mark.parametrize("file", ["rows.jsonl", "rows.csv"])
def test_compare_takes_no_stored_column_for_the_policys(cli, scored, file):
    write("a.jsonl", rows(10, label=lambda n: n < 15))
    scored("a.jsonl", "-p", "open-domain", "--column", "label", "--per-example", file)
    assert scored(file, "--column", "label")["results"][0]["label"] == 75
    assert "label" not in normeval.compare(file, file).results[0].metrics


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        ("grade", 4, "row 0: 'grade' is '4'"),
        ("grade", "nan", "row 0: 'grade' is 'nan'"),
        ("grade", "", "row 0: 'grade' has no value"),
        ("f1", 1, "--column stored_f1=f1"),
        ("EM", 1, "--column stored_EM=EM"),
        ("rank", 1, "--column stored_rank=rank"),
    ],
)
def test_a_column_that_is_no_metric_is_refused(cli, column, value, message):
    done = cli("score", write("a.jsonl", rows(9, **{column: lambda n: value})), "--column", column)
    assert done.exit_code == 2
    assert message in done.stderr


def test_lists_bring_their_clusters_and_columns():
    report = normeval.evaluate(
        ["a", "x", None],
        ["a", "b", "c"],
        fields={"ok": [1, 1, None]},
        columns="ok",
        cluster=[1, 1, 2],
    )
    assert (round(report.results[0].percent("ok")), report.results[0].clusters) == (67, 2)


def test_abstentions_have_a_rate_and_the_answers_their_scores():
    predictions = ["Oslo", "Rome", "Unknown.", "unknown", "", None, "unknown", "Lima"]
    golds = [["Oslo"], ["Bern"], ["Lima"], [], ["Baku"], ["Riga"], ["unknown", "lost"], ["Lima"]]
    report = normeval.evaluate(predictions, golds, no_answer="unknown")
    abstention = report.to_dict()["results"][0]["abstention"]
    assert (abstention["count"], abstention["rate"]) == (3, 37.5)
    assert (abstention["answered"]["total"], abstention["answered"]["exact_match"]) == (4, 75)
    assert "When answering" in report.render()
    assert normeval.evaluate(predictions, golds).results[0].abstention is None


def test_replies_without_an_answer_are_counted():
    policy = {"name": "letters", "extract": ["extract_choice"], "steps": ["lowercase"]}
    replies = ["The answer is B.", "B", "I cannot tell from the text.", "", None]
    report = normeval.evaluate(replies, ["B"] * 5, policy)
    assert report.to_dict()["results"][0]["unanswered"] == 2
    assert "extraction changed 1 and found no answer in 2 of 5" in " ".join(report.render().split())
    assert "extraction" not in normeval.evaluate(["B"], ["B"], policy).render()


@pytest.mark.parametrize(
    ("value", "limit", "shown"),
    [
        (143 / 3, 80, "47.67"),
        (79.9996, 80, "79.9996"),
        (66.666, 66.667, "66.666"),
        (1.004, 1, "1.004"),
    ],
)
def test_a_gate_shows_enough_digits(value, limit, shown):
    assert past_limit(value, limit) == shown
