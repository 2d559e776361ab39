"""Finding one's way in the page: from a cell to its result, from a count to its rows, and back."""

import json
import re
from html import unescape
from itertools import product
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

import normeval
from normeval.report.html.cards import Card, average_audit
from normeval.scoring.results.averages import averages_of
from tests.auditing.browser import visit as visit

STUDY = Path(__file__).parents[2] / "docs" / "examples" / "study" / "{system}" / "{dataset}.jsonl"
OPEN = 'texts(".result[open] > summary .label")'
FILLER = "Much has been written on this question, and the accounts differ in their details. " * 4
LONG = f"{FILLER}It is called the Blue Nile, they say. {FILLER}"


@pytest.fixture(scope="module")
def study():
    return normeval.audit(normeval.read(str(STUDY)))


@pytest.fixture(scope="module")
def judged():
    predictions = [LONG, "Not the Blue Nile.", "blue nile", "Amazon", "Congo"]
    return normeval.audit(predictions, ["Blue Nile"] * 5, "llm")


def test_a_study_opens_with_its_best_system_and_table_and_all_else_shut(visit, study):
    seen = visit(
        study,
        """return {lead: texts(".lead"), open: all("section > details[open]").length,
                   bottom: one(".table").getBoundingClientRect().bottom};""",
    )
    best = max(averages_of(study.results), key=lambda average: average.exact_match)
    assert seen.pop("bottom") < 800
    assert seen == {
        "lead": [
            f"Best average EM under squad-official: {best.system}, with {best.exact_match:.2f}."
        ],
        "open": 0,
    }


def test_each_score_opens_its_own_result_alone_and_takes_the_focus_there(visit, study):
    seen = visit(
        study,
        """const seen = [];
        for (const link of one(".table").querySelectorAll("a")) {
          await follow(link);
          const result = document.activeElement.closest(".result[open]");
          const top = result.getBoundingClientRect().top;
          seen.push([all(".result[open]").length, top >= 0 && top < 700,
                     result.querySelector(".tiles").textContent.includes(link.textContent),
                     result.querySelector(".label").textContent]);
        }
        return seen;""",
    )
    assert {tuple(own[:3]) for own in seen} == {(1, True, True)}
    averages = {f"{result.system} on average under squad-official" for result in study}
    assert {own[3] for own in seen} == {result.label for result in study} | averages


def test_a_result_has_a_link_of_its_own_whatever_its_name(visit):
    names = ["a*b ~ & #c", "ü/+%20"]
    audit = normeval.audit(normeval.read([STUDY.parents[2] / "audit.jsonl"] * 2, names=names))
    links = visit(audit, 'return all(".result > .permalink a").map((link) => link.hash);')
    opened = [visit(audit, f"return {OPEN};", link) for link in links]
    assert opened == [[result.label] for result in audit]


def test_back_opens_the_last_result_and_returns_the_focus(visit, study):
    seen = visit(
        study,
        f"""const links = all(".table a");
        await follow(links[0]);
        const first = {OPEN};
        await follow(links.at(-1));
        await back();
        const again = {OPEN};
        await back();
        return [first, again, document.activeElement === links[0]];""",
    )
    assert seen == [seen[0], seen[0], True]


def test_the_average_is_split_by_step_with_each_data_set_weighing_the_same(tmp_path):
    predictions = {"small": ["oslo", "x"], "large": ["Oslo.", "Oslo", "Oslo", "x"]}
    for name, own in predictions.items():
        rows = (json.dumps({"prediction": text, "answers": ["Oslo"]}) for text in own)
        (tmp_path / f"{name}.jsonl").write_text("\n".join(rows))
    audit = normeval.audit(normeval.read(str(tmp_path / "{dataset}.jsonl")))
    [average] = averages_of(audit.results)
    lines = Card(average_audit(average)).waterfalls["EM"]
    assert [(line.label, line.points) for line in lines] == [
        ("No steps (raw)", 25),
        ("lowercase", 25),
        ("remove_punctuation", 12.5),
        ("squad-official", 62.5),
    ]


def test_a_chart_has_only_the_steps_that_give_something_in_its_metric():
    [result] = normeval.audit(["oslo", "Oslo, Norway"], ["Oslo"] * 2)
    steps = {
        name: [line.label for line in own[1:-1]] for name, own in Card(result).waterfalls.items()
    }
    assert steps == {"EM": ["lowercase"], "F1": ["lowercase", "remove_punctuation"]}


def test_a_count_of_reasons_opens_its_rows_and_the_next_tab_stop_is_the_first(visit, judged):
    seen = visit(
        judged,
        """const seen = {reasons: []};
        for (const link of all("td a[href*=verdicts]")) {
          await follow(link);
          seen.reasons.push([one("#reason").value, +link.textContent, names()]);
        }
        const follows = (node) =>
          document.activeElement.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING;
        seen.next = all("a, button, input, select, summary").find(follows) === one(".row summary");
        choose("reason", "");
        choose("verdict", "rejected");
        return {...seen, badges: texts(".badge")};""",
    )
    [result] = judged
    assert seen == {
        "reasons": [[reason, rows, [reason] * rows] for reason, _, rows in result.reasons],
        "next": True,
        "badges": ["rejected"] * 3,
    }


def test_a_shut_row_says_its_verdict_and_the_metric_that_it_is_listed_for(visit, judged):
    seen = visit(
        judged,
        """const tags = () => texts(".row .tag");
        search('"not the blue"');
        const rejected = tags();
        search("called");
        choose("metric", "Accepted");
        return [rejected, tags()];""",
        "#view=disagreements",
    )
    assert seen == [
        ["rejectednegated (llm)", "F1higher under llm"],
        ["acceptedthreshold_met (llm)", "Acceptedhigher under llm"],
    ]


def test_a_long_answer_is_shown_once_with_its_match_and_can_be_expanded(visit, judged):
    seen = visit(
        judged,
        """search("called");
        await unfold(one(".row"));
        const text = one(".long-answer .answer"), width = (node) => node.offsetWidth;
        const seen = {marks: texts("mark"), folded: text.innerText, trace: cells(".trace tr"),
                      isWide: width(text) === width(one(".trace"))};
        click(one(".long-answer button"));
        return {...seen, whole: text.innerText};""",
        "#view=verdicts",
    )
    assert (seen["marks"], seen["whole"], seen["isWide"]) == (["Blue Nile,"] * 2, LONG, True)
    assert "called the Blue Nile, they say" in seen["folded"]
    assert len(seen["folded"]) < len(LONG) * 0.6
    changes = {step: change for step, change, _ in seen["trace"]}
    assert changes["casefold"].startswith("Blue → blueNile, → nile,")
    assert changes["remove_articles"] == "the"


@pytest.mark.parametrize(
    ("typed", "rows"),
    [
        ('"blue nile, they"', 1),
        ("“called the blue”", 1),
        ("'not the' nile", 1),
        ('"nile they called"', 0),
        ("nile they called", 1),
        ('"amazon', 1),
        ('""', 5),
    ],
)
def test_quotes_search_for_a_phrase(visit, judged, typed, rows):
    assert visit(judged, f"return search({json.dumps(typed)}).length;", "#view=verdicts") == rows


def test_back_restores_a_search_that_escape_emptied(visit, judged):
    seen = visit(
        judged,
        """const now = () => [one("#search").value, names().length];
        for (const typed of ["a", "am", "amazon"]) search(typed);
        one("#search").dispatchEvent(new KeyboardEvent("keydown", {key: "Escape"}));
        search("");
        const emptied = now();
        await back();
        return [emptied, now()];""",
        "#view=verdicts",
    )
    assert seen == [["", 5], ["amazon", 1]]


@pytest.mark.parametrize("datasets", [["nq-open"], ["nq-open", "triviaqa"]])
@pytest.mark.parametrize(
    "options",
    [{"policies": ["official", "llm"]}, {"policies": "open-domain", "baseline": "squad-official"}],
)
def test_every_link_leads_to_something_in_the_page(tmp_path, datasets, options):
    for system, dataset in product(["a", "b"], datasets):
        rows = [("The 15", "1.5"), ("who", "WHO"), ("four", "4"), (system, "a")]
        lines = (json.dumps({"prediction": text, "answers": [gold]}) for text, gold in rows)
        (tmp_path / system).mkdir(exist_ok=True)
        (tmp_path / system / f"{dataset}.jsonl").write_text("\n".join(lines))
    study = normeval.read(str(tmp_path / "{system}" / "{dataset}.jsonl"))
    page = normeval.audit(study, **options).render("html")
    groups = json.loads(re.search(r'id="data"[^>]*>(.*?)</script>', page, re.S)[1])["groups"]
    places = [{"view": group["view"], **own} for group in groups for own in group["filters"]]
    places += [dict(parse_qsl(unescape(own))) for own in re.findall(r' id="(result=.*?)"', page)]
    links = [dict(parse_qsl(unescape(own))) for own in re.findall(r'href="#([^"]*&[^"]*)"', page)]
    assert len(links) > 20
    assert [link for link in links if not any(leads_to(link, place) for place in places)] == []


def leads_to(link, place):
    return link == place if "result" in link else link.items() <= place.items()
