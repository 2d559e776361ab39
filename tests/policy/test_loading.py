import fnmatch

import jsonschema
import pytest
import yaml

import normeval
from normeval.policy.catalogue import purposes, shipped_policies


@pytest.fixture
def load(tmp_path):
    def write_and_load(text, name="mine.yaml"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return normeval.load_policy(path)

    return write_and_load


BOMB = "a0: &a0 [x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 8)}]\n" for n in range(1, 12)
)
CHILD = "extends: squad-official\n"


@pytest.mark.parametrize(
    ("text", "line", "parts"),
    [
        ("steps:\n  - lowercase\n  - remove_punctation", 3, ["steps[1]", "'remove_punctuation'?"]),
        ("steps:\n  - remove_words:\n      word: [a]", 3, ["remove_words.word", "'words'?"]),
        ("steps:\n  - unicode_normalize: {form: NFKX}", 2, ["form", "NFK"]),
        ("steps:\n  - unicode_normalize: {form: nfkc}", 2, ["form", "'NFKC'?"]),
        ("steps:\n  - remove_words", 2, ["words", "required"]),
        ("stepz: []", 1, ["'steps'?"]),
        ("steps: []\nscoring:\n  token: words", 3, ["scoring.token", "'tokens'?"]),
        ("name: a\nsteps: []\nname: b", 3, ["duplicate key 'name'", "line 1"]),
        (
            "steps:\n  - remove_words:\n      words:\n        - a\n        - no",
            5,
            ["words[1]", "Quote it: 'no'"],
        ),
        ("steps:\n  - remove_words: {words: [12:30]}", 2, ["750", "Quote it: '12:30'"]),
        ("steps:\n  - remove_words: {words: [null]}", 2, ["Quote it: 'null'"]),
        ("steps:\n  - remove_words: {words: [2024-13-45]}", 2, ["quotes"]),
        ("steps:\n  - remove_words: {words: the}", 2, ["a list"]),
        ("steps:\n  - remove_words: {words: ['']}", 2, ["blank"]),
        ("steps: []\ntests:\n  match: [[1.50, x]]", 3, ["Quote it: '1.50'"]),
        ("steps:\n  - regex_replace: {pattern: '(a'}", 2, ["pattern", "bad pattern"]),
        ("steps:\n  - regex_replace: {pattern: '\\p{L}', engine: re}", 2, ["bad pattern"]),
        ("steps:\n  - regex_replace: {pattern: a, replacement: '\\2'}", 2, ["bad replacement"]),
        ('steps:\n  - regex_replace: {pattern: "\\d"}', 2, ["single quotes"]),
        ('steps:\n  - regex_replace: {pattern: "\\bthe"}', 2, ["backspace"]),
        ("steps:\n  - remove_words:\n    words: [a]", 2, ["Indent options"]),
        ("steps:\n\t- lowercase", 2, ["Indent with spaces"]),
        ("steps: [lowercase, lowercase]", 1, ["steps[1]", "id: lowercase_2"]),
        ("extends: squad-oficial", 1, ["extends", "'squad-official'?"]),
        ("extends: mine.yaml", 1, ["cycle: mine.yaml -> mine.yaml"]),
        (CHILD + "without: [lowercas]", 2, ["without[0]", "'lowercase'?"]),
        (CHILD + "configure:\n  remove_punctuation: {kep: x}", 3, ["'keep'?"]),
        (CHILD + "insert_after:\n  lowercas: []", 3, ["'lowercase'?"]),
        (CHILD + "steps: [casefold]", 2, ["before, after or insert_after"]),
        ("steps: []\nafter: [lowercase]", 2, ["Add `extends`"]),
        ("steps: [require_one_answer, extract_tag]", 1, ["under `extract`"]),
        (CHILD + "after: [require_one_answer]", 2, ["under `extract`"]),
        ("name: 'raw '\nsteps: []", 1, ["stray spaces"]),
        ("steps: []\ntests:\n  match:\n    - [Paris]", 4, ["[prediction, gold]"]),
        ("steps: [regex_replace: {pattern: '(?:a{2000}){2000}'}]", 1, ["counted repeats"]),
        ("name: a|sha:0\nsteps: []", 1, ["not allowed"]),
        ("description: x", 1, ["needs `steps` or `extends`"]),
        ("- lowercase", 1, ["a mapping"]),
        ("steps: !!python/object/apply:os.getcwd []", 1, ["python/object"]),
        ("steps: &a [*a]", 1, ["aliases"]),
        (BOMB, 7, ["aliases", "limit"]),
        ("steps: " + "[" * 50 + "]" * 50, 1, ["nested deeper"]),
        ("steps: " + "[" * 5000, 1, ["nest"]),
        ("steps: []\ndescription: caf\xe9 x".encode("cp1252"), 2, ["UTF-8"]),
        (
            "steps:\n" + "".join(f"- lowercase: {{id: s{n}}}\n" for n in range(201)),
            202,
            ["200 steps"],
        ),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_broken_policy_is_refused_with_its_place_and_cure(load, text, line, parts):
    with pytest.raises(normeval.PolicyError) as caught:
        load(text)
    for part in [f"mine.yaml, line {line}:", *parts]:
        assert part in str(caught.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [("# nothing", "empty"), ("#" * 2**20 + "\n", "1 MiB")],
    ids=["empty", "large"],
)
def test_whole_file_faults(load, text, message):
    with pytest.raises(normeval.PolicyError, match=message):
        load(text)


def test_extends_has_a_depth_limit(load):
    load("steps: [lowercase]", "0.yaml")
    for level in range(1, 21):
        assert load(f"extends: {level - 1}.yaml", f"{level}.yaml").normalize("A") == "a"
    with pytest.raises(normeval.PolicyError, match="20 levels"):
        load("extends: 20.yaml")


def test_edits_to_inherited_steps(load):
    load(
        CHILD + "configure: {remove_punctuation: {keep: .}}\nscoring: {overlap: set, round_f1: 1}\n"
        "tests: {match: [[a, a]]}",
        "base/parent.yaml",
    )
    policy = load(
        "extends: ../base/parent.yaml\nbefore: [unicode_normalize]\n"
        "after: [{lowercase: {id: again}}]\n"
        "without: [lowercase]\ninsert_after: {lowercase: [casefold]}\n"
        "configure: {remove_punctuation: {replacement: space}}\nscoring: {overlap: multiset}",
        "own/child.yaml",
    )
    ids = [
        "unicode_normalize",
        "casefold",
        "remove_punctuation",
        "remove_articles",
        "collapse_whitespace",
        "again",
    ]
    assert [step.id for step in policy.steps] == ids
    assert policy.normalize("The 1.5-Straße") == "1.5 strasse"
    assert (policy.name, policy.scoring.options(), policy.tests.match) == (
        "child",
        {"round_f1": 1},
        (),
    )


def test_configure_adds_to_an_inherited_table(load):
    policy = load("extends: open-domain\nconfigure: {units: {table: {tbsp: [tablespoons]}}}")
    assert policy.normalize("2 tablespoons") == policy.normalize("2 tbsp")
    assert policy.normalize("5 Mb") != policy.normalize("5 MB")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_editors_save_them(load, encoding):
    text = "---\r\nextends: squad-official  \r\nbefore:\r\n# - casefold\r\ndescription: é\r\n"
    assert load(text.encode(encoding)).digest == normeval.load_policy().digest


def test_the_digest_follows_behaviour_alone():
    def digest(*steps, **sections):
        return normeval.load_policy({"steps": list(steps), **sections}).digest

    plain = digest("remove_punctuation")
    spelt_out = {"remove_punctuation": {"id": "x", "characters": "ascii"}}
    assert digest(spelt_out, name="n", description="d", scoring={"tokens": "words"}) == plain
    others = [
        digest({"remove_punctuation": {"keep": "."}}),
        digest("remove_punctuation", scoring={"overlap": "set"}),
        digest("remove_punctuation", accept={"metric": "f1"}),
        digest(extract=["remove_punctuation"]),
        digest("remove_punctuation", "lowercase"),
        digest("lowercase", "remove_punctuation"),
    ]
    assert len({plain, *others}) == len(others) + 1


def test_no_change_can_hide_behind_an_old_digest(load):
    policy = normeval.load_policy("open-domain")
    assert policy.digest != policy.model_copy(update={"steps": ()}).digest
    assert {policy: 1}[normeval.load_policy("open-domain")] == 1
    for step in policy.steps:
        if hasattr(step, "table"):
            with pytest.raises(TypeError, match="cannot be changed"):
                step.table["x"] = ("y",)
    with pytest.raises(normeval.PolicyError, match="not allowed"):
        load("steps: []", "a|b.yaml")


def test_the_signature_names_regex_only_where_it_is_used():
    def signature(engine):
        return normeval.load_policy(
            {"steps": [{"regex_replace": {"pattern": "x", "engine": engine}}]}
        ).signature

    assert "|regex:" in signature("regex")
    assert "|regex:" not in signature("re")


def test_a_slow_pattern_is_stopped_and_its_row_named(monkeypatch):
    monkeypatch.setattr("normeval.steps.text.patterns.PATTERN_SECONDS", 0.05)
    policy = {"steps": [{"regex_replace": {"pattern": "(a|aa)+$"}}]}
    with pytest.raises(normeval.PolicyError, match=r"row slow: .*'regex_replace' passed the limit"):
        normeval.evaluate(["x", "a" * 60 + "!"], ["x", "x"], policy, ids=["quick", "slow"])


def test_patterns_cannot_grow_a_text_without_end():
    doubling = [
        {"regex_replace": {"id": f"s{n}", "pattern": ".+", "replacement": r"\g<0>\g<0>"}}
        for n in range(60)
    ]
    with pytest.raises(normeval.PolicyError, match="grew"):
        normeval.score("x", "x", policy={"steps": doubling})


@pytest.mark.parametrize("name", normeval.list_policies())
def test_shipped_policies_pass_their_checks_and_survive_a_round_trip(load, name):
    policy, check = normeval.load_policy(name), normeval.check_policy(name)
    assert (policy.name, check.failures) == (name, ())
    assert check.tests and policy.description
    assert (
        load(normeval.show_policy(name).replace(f"name: {name}\n", "name: copy\n", 1)).digest
        == policy.digest
    )


def test_the_schema_takes_shipped_policies_and_refuses_mistakes():
    validator = jsonschema.Draft202012Validator(normeval.policy_schema())
    validator.check_schema(validator.schema)
    for path in shipped_policies().values():
        validator.validate(yaml.safe_load(path.read_bytes()))
    for steps in (["lowercas"], [{"remove_words": {"word": ["a"]}}], ["remove_words"]):
        assert not validator.is_valid({"steps": steps})


def test_an_alias_keeps_apart_from_its_negative():
    table = {"estrogen receptor": ["ER"], "HER2 negative": ["HER2-"]}
    policy = normeval.load_policy(
        {"extends": "biomedical", "before": [{"aliases": {"table": table}}]}
    )
    assert policy.normalize("ER- tumour") == "ER- tumour"
    assert policy.normalize("ER-positive") == "estrogen receptor positive"
    assert list(map(policy.normalize, ["HER2", "HER2-"])) == ["HER2", "HER2 negative"]


def test_an_alias_file_without_a_header_cannot_hide_two_meanings(load, tmp_path):
    (tmp_path / "terms.csv").write_text("PT,physical therapy\nPT,prothrombin time\n")
    with pytest.raises(normeval.PolicyError, match=r"line 2: 'PT' may be an alias with two"):
        load("steps: [aliases: {file: terms.csv}]")


def test_every_shipped_policy_has_one_purpose():
    listed = [name for names in purposes().values() for name in names]
    found = [own for name in listed for own in fnmatch.filter(normeval.list_policies(), name)]
    assert sorted(found) == sorted(normeval.list_policies())
