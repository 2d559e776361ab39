"""What the page shows and hands to a paper: its opening, waterfalls and tables."""

import csv
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

import normeval
from normeval.report.html.audit_page import opening
from normeval.report.html.waterfall import Line, shared_axis
from tests.auditing.browser import printed
from tests.auditing.browser import visit as visit

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
SVG = "{http://www.w3.org/2000/svg}"
CLIPBOARD = """const copied = {};
navigator.clipboard.writeText = async (text) => (copied.last = text);"""


@pytest.fixture(scope="module")
def wide():
    """Long names and many columns."""
    paths = [EXAMPLES / "audit.jsonl", EXAMPLES / "answers.jsonl"]
    names = [f"an-organization/Llama-3.1-{size}B-Instruct_fewshot_n64" for size in (8, 405)]
    policies = ["squad-official", "open-domain", "llm", "hotpotqa", "squad-numeric", "drop"]
    return normeval.audit(normeval.read(paths, names=names), policies=policies)


def test_bars_start_at_zero_follow_each_other_and_share_a_scale(visit):
    predictions = ["oslo", "Oslo.", "Oslo!", "the Oslo", "Oslo"]
    audit = normeval.audit(predictions, ["Oslo"] * 5, ["squad-official", "squad-cased"])
    first, second = visit(
        audit,
        """return all("figure:first-child svg").map((svg) => {
          svg.closest(".result").open = true;
          const box = (node) => node.getBBox();
          const zero = box(svg.querySelector(".grid")).x;
          return {ticks: [...svg.querySelectorAll(".tick")].map((tick) => +tick.textContent),
                  edges: [...svg.querySelectorAll(".bar")]
                    .flatMap((bar) => [box(bar).x - zero, box(bar).x + box(bar).width - zero])};
        });""",
    )
    assert first["ticks"] == second["ticks"] == [0, 20, 40, 60, 80, 100]
    row = first["edges"][-1] / 5
    rows = [0, 1, 1, 2, 2, 4, 4, 5, 0, 5]
    assert first["edges"] == pytest.approx([n * row for n in rows], abs=1)
    assert second["edges"][-1] == pytest.approx(4 * row, abs=1)


@pytest.mark.parametrize(
    ("points", "ticks"),
    [
        ([0, 0], [0, 1]),
        ([90, 25, -30], [0, 20, 40, 60, 80, 100, 120]),
        ([1, -3, 9], [-2, 0, 2, 4, 6, 8]),
        ([99.9, 0.1 + 1e-12], [0, 20, 40, 60, 80, 100]),
    ],
)
def test_the_axis_holds_every_level(points, ticks):
    lines = [Line("start", points[0], is_total=True), *(Line("step", n) for n in points[1:])]
    assert list(shared_axis([lines]).ticks) == ticks


def test_a_saved_waterfall_stands_alone(visit):
    name = "a <b> & c"
    audit = normeval.audit(normeval.read(EXAMPLES / "audit.jsonl", names=[name]))
    saved = visit(
        audit,
        """const saved = {};
        window.Blob = function ([text]) { saved.text = text; };
        URL.createObjectURL = () => "#";
        HTMLAnchorElement.prototype.click = function () { saved.name = this.download; };
        click(one("[data-save]"));
        return saved;""",
    )
    picture = ElementTree.fromstring(saved["text"])
    words = [text.text for text in picture.iter(f"{SVG}text")]
    assert {f"{name} under squad-official", "lowercase", "+12.50", "75.00", "0"} <= set(words)
    assert audit.results[0].signature in picture.find(f"{SVG}desc").text
    assert all(bar.get("fill") for bar in picture.iter(f"{SVG}rect"))
    assert not list(picture.iter(f"{SVG}a"))
    assert saved["name"].endswith("EM.svg")


def test_copied_tables_keep_text_as_text_and_figures_as_numbers(visit):
    names = ["=1+1", "a_b & c|d"]
    audit = normeval.audit(normeval.read([EXAMPLES / "audit.jsonl"] * 2, names=names))
    latex, markdown, table, shares = visit(
        audit,
        CLIPBOARD
        + """const buttons = [...all("[data-copy]").slice(0, 3), all(".result [data-copy]")[2]];
        return buttons.map((button) => (click(button), copied.last));""",
    )
    assert r"a\_b \& c\textbar{}d & squad-official & " in latex
    assert "& 75.00 & 83.33 &" in latex
    assert f"% {audit.results[0].signature}" in latex
    assert r"| a_b &amp; c\|d | squad-official |" in markdown
    head, *rows = csv.reader(table.splitlines())
    assert rows[0][head.index("Score: EM")] == "75.00"
    assert [row[0] for row in rows] == ["'=1+1", names[1]]
    assert ["lowercase", "12.50", "10.83", "3"] in csv.reader(shares.splitlines())


def test_without_a_clipboard_the_text_is_shown(visit):
    seen = visit(
        normeval.audit(["a."], ["a"]),
        """navigator.clipboard.writeText = () => Promise.reject(new Error());
        click(one("[data-copy]"));
        await new Promise((done) => setTimeout(done));
        return texts("output")[0] + one("textarea:not([hidden])").value;""",
    )
    assert "Copy the text below" in seen
    assert r"\begin{tabular}" in seen


@pytest.mark.parametrize("width", [340, 800, 1280])
def test_no_screen_cuts_anything_off(visit, wide, width):
    cut = visit(
        wide,
        """for (const details of all("details")) details.open = true;
        await once(all(".row").at(-1), "toggle");
        const edge = document.documentElement.clientWidth;
        const scrolls = (table) => table && table.scrollWidth > table.clientWidth;
        return all("td, dd, svg, select, .answer")
          .filter((node) => node.getBoundingClientRect().right > edge ||
                            scrolls(node.closest(".table")))
          .map((node) => node.textContent);""",
        width=width,
    )
    assert cut == []


def test_print_keeps_every_score_column(wide, tmp_path):
    table = printed(wide, tmp_path).partition("Side by side")[2].partition("In detail")[0]
    figures = re.findall(r"\d+\.\d\d", table)
    for result in wide:
        for scores in (result, result.no_steps, result.without_errors):
            for metric in result.headline:
                figures.remove(f"{scores.percent(metric):.2f}")


@pytest.mark.parametrize(
    ("predictions", "options", "expected"),
    [
        (
            ["15", "who", "the Nile", "x"],
            {},
            "takes exact match from 0.00% to 75.00% and F1 from 16.67% to 75.00% for predictions "
            "under squad-official. Of the 3 exact matches that normalization adds, the audit finds "
            "1 false (worth 25.00 points) and 1 doubtful.",
        ),
        (["1.5", "WHO", "x", "x"], {}, "No exact match depends on normalization."),
        (
            ["15", "WHO", "Nile", "x"],
            {"policies": ["raw", "squad-official"]},
            "between +0.00 points (predictions under raw) and +25.00 (predictions under squad-off",
        ),
        (
            ["15", "WHO", "Nile", "x"],
            {"policies": "squad-numeric", "baseline": "squad-official"},
            "or rules, takes exact match from 75.00% to 50.00%",
        ),
    ],
)
def test_the_opening_says_what_was_found(predictions, options, expected):
    audit = normeval.audit(predictions, ["1.5", "WHO", "Nile", "y"], **options)
    assert expected in opening(audit.results)


def test_accepted_has_its_tile_waterfall_and_reasons(visit):
    predictions = ["It flows into the Nile, they say.", "Not the Nile.", "nile", "Amazon"]
    seen = visit(
        normeval.audit(predictions, ["Nile"] * 4, "llm"),
        """return {tiles: texts(".tiles div"), figures: texts("svg desc"),
                   rows: cells(".result tbody tr").map((row) => row.slice(0, 3))};""",
    )
    assert seen["tiles"][2].startswith("Accepted50.00")
    assert [figure.split()[0] for figure in seen["figures"]] == ["EM", "F1", "Accepted"]
    assert ["negated", "no", "1"] in seen["rows"]


def test_a_study_opens_with_systems_by_data_sets_and_filters_by_them(visit):
    study = normeval.read(str(EXAMPLES / "study" / "{system}" / "{dataset}.jsonl"))
    seen = visit(
        normeval.audit(study),
        """return {heading: texts("h2")[0], table: cells("section:first-child tr"),
                   sizes: texts("p.muted")[0],
                   places: texts(".row .place").map((text) => text.split(", ")[1])};""",
        "#view=credited&dataset=rivers&system=small",
    )
    assert seen["heading"].startswith("Systems by data sets")
    assert seen["sizes"].startswith("capitals: 30 questions")
    assert seen["table"][0][1:3] == ["capitals", "rivers"]
    scores = [f"{r.exact_match:.2f}" for r in normeval.evaluate(study) if r.system == "large"]
    assert [seen["table"][2][n] for n in (0, 1, 3)] == ["large", *scores]
    assert set(seen["places"]) == {"small on rivers under squad-official"}
