"""Paired tests as tables: in brief for the terminal, and whole for the HTML page."""

from collections.abc import Iterator, Sequence

from normeval.report.blocks import (
    Block,
    Bounds,
    DataTable,
    NamedCells,
    Paragraph,
    PValue,
    TableColumn,
    gain,
    label,
    table_of,
)
from normeval.report.views.metric_cells import marked_title, shown_metrics, title
from normeval.scoring.results.standings import PairedTest, Standing

# Among more systems than this, all pairs would fill the screen.
_MOST_SYSTEMS = 5


def brief_tests(standing: Standing) -> Iterator[Block]:
    """A row for each pair, with its gain and p in each metric that is shown."""
    results = standing.results
    metrics = shown_metrics(results)
    tests = [test for test in standing.tests if test.metric in metrics]
    names = {result.system: result.system_title for result in results}
    notes = []
    if any(test.p_holm is not None for test in tests):
        notes.append("Between systems, p is Holm-adjusted.")
    if len(names) > _MOST_SYSTEMS:
        tests = _with_the_best(tests, standing, metrics)
        notes.append("Only pairs with a best system are listed.")
    rows: dict[tuple[str, str], NamedCells] = {}
    for test in sorted(tests, key=lambda test: (_is_of_policies(test), metrics.index(test.metric))):
        section, pair = _place(test, names)
        cells = rows.setdefault((section, pair), {label("Within"): section} if section else {})
        cells[label("Paired test")] = pair
        group = marked_title(test.metric, results[0])
        cells[TableColumn("Gain", group)] = gain(test.difference)
        cells[TableColumn("p", group)] = PValue(
            test.p_value if test.p_holm is None else test.p_holm
        )
    if rows:
        sections = list(dict.fromkeys(section for section, _ in rows))
        order = sorted(rows, key=lambda key: sections.index(key[0]))
        yield table_of([rows[key] for key in order], sectioned=len(names) > 1)
        yield Paragraph(" ".join([*notes, "--format json has every test, with its interval."]))


def _is_of_policies(test: PairedTest) -> bool:
    return test.systems[0] == test.systems[1]


def _place(test: PairedTest, names: dict[str, str]) -> tuple[str, str]:
    """The test's section, which a lone system does without, and its row there."""
    first, second = (names[system] for system in test.systems)
    if not _is_of_policies(test):
        return f"Under {test.policies[0]}", f"{second} vs {first}"
    policies = f"{test.policies[1]} vs {test.policies[0]}"
    return (policies, first) if len(names) > 1 else ("", policies)


def _with_the_best(
    tests: Sequence[PairedTest], standing: Standing, metrics: Sequence[str]
) -> list[PairedTest]:
    best = {
        (result.system, result.policy)
        for result in standing.results
        if any(standing.is_best(result, name) for name in metrics if name in result.metrics)
    }
    return [
        test
        for test in tests
        if _is_of_policies(test) or best.intersection(zip(test.systems, test.policies, strict=True))
    ]


def paired_test_table(tests: Sequence[PairedTest]) -> DataTable:
    rows = []
    for test in tests:
        first, second = test.policies if _is_of_policies(test) else test.systems
        shared = test.systems[0] if _is_of_policies(test) else f"Under {test.policies[0]}"
        cells: NamedCells = {
            label("Within"): shared,
            label("Paired test"): f"{second} vs {first}",
            label("Metric"): title(test.metric),
            TableColumn("Gain"): gain(test.difference),
            TableColumn("95% interval"): Bounds(*test.interval, is_gain=True),
            TableColumn("p"): PValue(test.p_value),
        }
        if test.p_holm is not None:
            cells[TableColumn("Holm p")] = PValue(test.p_holm)
        rows.append(cells)
    return table_of(rows, sectioned=True)
