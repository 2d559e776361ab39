"""The page's lists: their filters, counts, search and addresses."""

import json
import re

import pytest

import normeval
from normeval.report.html.lists import MOST_ROWS
from tests.auditing.browser import visit as visit

MARKUP = [
    "</script><script>window.ran = 1</script>",
    '<img src=x onerror="window.ran = 1">',
    "{{ 7 * 7 }} {% raw %}",
    "<!--<script> &amp; #a=b&c",
]
POLICIES = ["squad-official", "squad-numeric"]
GOLDS = [["1.5", "1.5."], ["WHO"], ["4"], ["Röntgen rays"], ["2.5 million"], ["Nile"]]
SYSTEMS = {
    "first": ["The 15", "who", "four", "x", "25 million dollars", "the nile"],
    "second": ["1.5", "WHO", "4", "röntgen rays", "x", "Nile."],
}


def dataset_of(folder, systems, golds):
    for name, predictions in systems.items():
        rows = [{"prediction": p, "answers": g} for p, g in zip(predictions, golds, strict=True)]
        (folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)), "utf-8")
    return normeval.read([folder / f"{name}.jsonl" for name in systems])


@pytest.fixture
def audit(tmp_path):
    return normeval.audit(dataset_of(tmp_path, SYSTEMS, GOLDS), policies=POLICIES)


def test_markup_stays_text(visit, tmp_path):
    rows = [
        {"id": text, "question": text, "prediction": f"{text} x 8", "answers": [f"{text} x -8"]}
        for text in MARKUP
    ]
    path = tmp_path / "run.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)), "utf-8")
    names = [MARKUP[0], MARKUP[1], MARKUP[3]]
    seen = visit(
        normeval.audit(normeval.read([path] * 3, names=names), by="question"),
        """const answers = [];
        for (const link of [...all("#views a"), all("svg a[href*=punctuation]").at(-1)]) {
          await follow(link);
          for (const details of all(".row")) await unfold(details);
          answers.push(texts(".answer"));
        }
        return {ran: window.ran ?? 0, images: all("img").length, scripts: all("script").length,
                answers, title: texts("h1"), system: one("#system").value};""",
    )
    assert (seen["ran"], seen["images"], seen["scripts"]) == (0, 0, 3)
    for answers in seen["answers"]:
        assert {row["prediction"] for row in rows} <= set(answers)
    assert (seen["title"], seen["system"]) == ([", ".join(names)], names[-1])


def test_every_count_opens_that_many_rows(visit, audit):
    seen = visit(
        audit,
        """const seen = [];
        for (const link of all("td a[href^='#view'], dd a")) {
          await follow(link);
          seen.push([+link.textContent, all(".row").length, parseInt(texts("#status"))]);
        }
        return seen;""",
    )
    assert len(seen) > 20
    assert [counts for counts in seen if len(set(counts)) > 1] == []


def test_filters_by_system_and_policy_alone_and_clearing(visit, audit):
    seen = visit(
        audit,
        """const seen = {all: names(), second: choose("system", "second")};
        click(one("#clear"));
        seen.cleared = [names(), one("#system").value, one("#clear").disabled];
        seen.numeric = choose("policy", "squad-numeric");
        choose("policy", "");
        choose("severity", "error");
        seen.partial = choose("metric", "F1");
        return seen;""",
    )
    golds = ["gold-value-changed"] * 2
    assert seen["second"] == golds
    assert seen["numeric"] == ["case-lost"]
    assert seen["partial"] == ["decimal-lost"]
    assert seen["cleared"] == [seen["all"], "", True]
    assert seen["all"].count("gold-value-changed") == len(golds)


def test_search_finds_whatever_a_row_shows(visit, audit):
    seen = visit(
        audit,
        """const missed = [];
        for (const tab of all("#views a")) {
          search("");
          await follow(tab);
          const row = one(".row"), id = one(".row .place").textContent;
          await unfold(row);
          for (const fixed of row.querySelectorAll(".fixed")) fixed.replaceWith(" ");
          for (const word of row.innerText.split(/\\s+/)) {
            search(word.toUpperCase());
            if (!texts(".row .place").includes(id)) missed.push(word);
          }
        }
        search("rontgen");
        return {missed, accents: all(".row").length, headings: search("Prediction")};""",
    )
    assert seen == {"missed": [], "accents": 2, "headings": []}


def test_back_restores_the_menus_with_the_list(visit, audit):
    seen = visit(
        audit,
        """const now = () => [one("#severity").value, one("#search").value, names()];
        const before = [now()];
        choose("severity", "warning");
        before.push(now());
        for (const typed of ["w", "wh", "who"]) search(typed);
        before.push(now());
        await follow(one("svg a"));
        const after = [];
        for (const _ of before) after.unshift((await back(), now()));
        return [before, after];""",
    )
    assert seen[0] == seen[1]
    assert seen[0][2] == ["warning", "who", ["case-lost", "case-lost"]]


def test_a_link_opens_one_finding_however_far_down(visit):
    audit = normeval.audit([f"The {n}5" for n in range(80)], [f"{n}.5" for n in range(80)])
    address = visit(
        audit,
        """click(one("#more"));
        await unfold(all(".row")[71]);
        return [location.hash, one(".row .permalink a").getAttribute("href")];""",
    )
    assert address[0] == address[1]
    seen = visit(
        audit,
        """return {trace: cells(".trace tr"), culprit: texts(".culprit td:first-child"),
                   top: Math.round(one(".row[open]").getBoundingClientRect().top)};""",
        address[0],
    )
    assert 0 <= seen.pop("top") < 600
    assert seen == {
        "trace": [
            ["After step", "Prediction", "Gold"],
            ["as given", "The 715", "71.5"],
            ["lowercase", "the 715", "unchanged"],
            ["remove_punctuation", "unchanged", "715"],
            ["remove_articles", "  715", "unchanged"],
            ["collapse_whitespace", "715", "unchanged"],
        ],
        "culprit": ["remove_punctuation"],
    }


def test_an_address_that_fits_nothing_says_so(visit, audit):
    actions = """return [one("#system").value, texts("#status")[0], one("#lost").hidden];"""
    seen = visit(audit, actions, "#view=nowhere&system=third&open=0&%zz")
    assert seen == ["third", "0 rows with system third.", False]


def test_a_step_lists_the_rows_that_it_credited(visit):
    audit = normeval.audit(["oslo", "Oslo.", "oslo!", "Oslo", "x"], ["Oslo"] * 5)
    seen = visit(
        audit,
        """const seen = {};
        for (const link of one("svg").querySelectorAll("a")) {
          await follow(link);
          seen[one("#step").value] = texts(".row .texts .answer:first-child");
        }
        return seen;""",
    )
    assert seen == {"lowercase": ["oslo", "oslo!"], "remove_punctuation": ["Oslo.", "oslo!"]}


def test_the_rows_on_which_two_policies_disagree(visit, audit):
    seen = visit(
        audit,
        """const predictions = () => texts(".row .texts .answer:first-child").sort();
        const seen = {both: predictions()};
        choose("higher", "squad-numeric");
        await unfold(one(".row"));
        return {...seen, numeric: predictions(), traces: texts("caption")};""",
        "#view=disagreements&policy=squad-numeric&versus=squad-official",
    )
    assert seen == {
        "both": ["25 million dollars", "The 15", "four"],
        "numeric": ["four"],
        "traces": [
            "Under squad-official EM 0.00, F1 0.00.",
            "Under squad-numeric EM 1.00, F1 1.00.",
        ],
    }


def test_the_cap_keeps_what_is_particular_and_counts_the_rest(visit, tmp_path):
    golds = [[f"-{n}"] for n in range(1, 4001)]
    shared = [f"{n}" for n in range(1, 3990)]
    systems = {"a": [*shared, *["x"] * 11], "b": [*shared, *map(str, range(3990, 4001))]}
    audit = normeval.audit(dataset_of(tmp_path, systems, golds))
    assert len(audit.render("html")) < 3_000_000
    seen = visit(
        audit,
        """const notes = () => [...texts("#status"), ...texts("#left-out")];
        const seen = {all: notes(), first: all(".row").length};
        click(one("#more"));
        seen.more = all(".row").length;
        choose("system", "b");
        choose("code", "sign-lost");
        seen.own = notes();
        return {...seen, last: search("-4000"), searched: notes()};""",
    )
    assert seen["all"][0].startswith("11,989 rows.")
    assert f"holds {MOST_ROWS:,} of these and leaves out {11_989 - MOST_ROWS:,}" in seen["all"][1]
    assert seen["own"][0].startswith("4,000 rows with system b, code sign-lost.")
    assert sum(int(n.replace(",", "")) for n in re.findall(r"\d[\d,]*", seen["own"][1])) == 4000
    assert (seen["first"], seen["more"], seen["last"]) == (50, 100, ["sign-lost"])
    assert "not searched" in seen["searched"][1]


def test_the_command_writes_one_page_that_needs_nothing_else(cli, tmp_path):
    path, page = tmp_path / "run.jsonl", tmp_path / "audit.html"
    path.write_text('{"prediction": "8", "answers": ["-8"]}', "utf-8")
    assert cli("audit", path, "--html", page, "--fail-on", "error").exit_code == 1
    text = page.read_text("utf-8")
    assert "sign-lost" in text
    assert not re.search(r'https?:|src=|<link|@import|url\(|href="(?!#)', text)


def test_a_difference_from_the_baseline_is_traced_under_both_policies(visit):
    audit = normeval.audit(["nile", "Oslo"], ["Nile", "Oslo"], "squad-cased", baseline=POLICIES[0])
    seen = visit(
        audit,
        """await follow(one("svg a"));
        await unfold(one(".row"));
        return [one("svg a .label").textContent, ...texts(".badge"), ...texts("caption")];""",
    )
    assert seen == [
        "lowercase (removed)",
        "loss",
        "Under squad-cased EM 0.00, F1 0.00.",
        "Under squad-official EM 1.00, F1 1.00.",
    ]


def test_a_row_is_traced_under_the_policy_that_was_selected_for_it(visit):
    choices = {"text": "squad-official", "number": "squad-numeric"}
    policy = {"name": "mixed", "select": {"by": "kind", "policies": choices}}
    audit = normeval.audit(["15", "four"], ["1.5", "4"], policy, fields={"kind": list(choices)})
    seen = visit(
        audit,
        """const seen = [];
        for (const tab of all("#views a")) {
          await follow(tab);
          for (const details of all(".row")) await unfold(details);
          seen.push([...new Set(texts("caption b"))].sort());
        }
        return seen;""",
    )
    both = ["Under squad-numeric", "Under squad-official"]
    assert seen == [both[1:], both, ["Under raw", *both]]
