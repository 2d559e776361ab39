"""Every tolerance and guard, listed once. This is data, so that loading a policy imports no rule.

A unit's code is the module of its name in `tolerances/` or `guards/`, and its table of cases is
tests/verdict/cases/NAME.yaml. Units run in the order of this file.
"""

from typing import NamedTuple


class Unit(NamedTuple):
    name: str
    description: str
    # A prediction and a gold whose verdict the unit turns.
    example: tuple[str, str]
    # The code of the verdicts that it decides, if it has one of its own.
    reason: str | None = None
    # Raised when the unit comes to give other verdicts; it enters the policy's digest.
    revision: int = 1


def _by_name(*units: Unit) -> dict[str, Unit]:
    return {unit.name: unit for unit in units}


TOLERANCES = _by_name(
    Unit(
        "stop_words",
        "Articles, common prepositions, 'and', 'or', 'it' and forms of 'be'. "
        "A gold made only of these must match exactly.",
        ("It is Paris", "in Paris"),
    ),
    Unit(
        "word_forms",
        "Plurals, -ed, -ing, -al and a few more endings, and St for Saint.",
        ("two cities", "city"),
        revision=2,
    ),
    Unit("demonyms", "A country's adjective for its name.", ("Portugal", "the Portuguese")),
    Unit(
        "spelling",
        "Variant spellings of a long word: a doubled or silent letter, c for k, -our for -or.",
        ("It is Khartoum.", "Kartoum"),
    ),
    Unit(
        "number_forms",
        "Ordinals, Roman numerals, ranges, and currency, percent and bound marks.",
        ("from 1939 to 1945", "1939–45"),
        revision=2,
    ),
    Unit(
        "rounding",
        "A number that rounds to the gold's at the gold's precision. Never a year or a count.",
        ("$6.412 billion", "$6.4 billion"),
    ),
    Unit(
        "partial_dates",
        "A month or year for a full date, if the prediction gives no finer date.",
        ("in 2024", "March 15, 2024"),
        revision=2,
    ),
    Unit(
        "initials",
        "Middle names, and given names as initials or as their usual short forms.",
        ("Dave Gahan", "David Gahan"),
        revision=2,
    ),
    Unit(
        "spacing",
        "Compounds, and the lost spaces and footnoted years of pasted text.",
        ("a base ball", "baseball"),
        revision=2,
    ),
    Unit(
        "escapes",
        "JSON escapes and HTML entities that were never decoded.",
        (r"Bogot\u00e1", "Bogotá"),
    ),
    Unit(
        "unspaced_scripts",
        "A gold inside a sentence in Chinese, Japanese, Thai and the like, or before a Korean "
        "particle.",
        ("中国的首都是北京。", "北京"),
    ),
    Unit(
        "asides",
        "What a gold adds in brackets, or the country or state after a place.",
        ("in Russia", "Russia (1991–1993)"),
    ),
    Unit(
        "generic_words",
        "A title or a word for the kind of thing, left out of a name.",
        ("Geelong", "Geelong Football Club"),
    ),
    Unit(
        "same_yes_no",
        "The same yes or no as a gold that begins with one, whatever else either says.",
        ("Yes.", "Yes, it paid a dividend."),
        "same_yes_no",
    ),
    Unit(
        "same_choice",
        "Text around the chosen letter, where the gold is a choice letter.",
        ("(A) True", "A"),
        "same_choice",
    ),
    Unit(
        "amounts",
        "Where the gold is a number, compares values: rounded to the gold's precision, in the "
        "question's scale, and a percentage as a ratio.",
        ("The margin was 0.412.", "41.2%"),
        "same_value",
    ),
)

GUARDS = _by_name(
    Unit(
        "yes_no",
        "The other answer, or none, to a gold that begins with yes or no.",
        ("I have no idea.", "no"),
        "wrong_yes_no",
    ),
    Unit(
        "choices",
        "A choice letter that is mentioned but not chosen.",
        ("B is tempting, but C is right.", "B"),
        "other_choice",
    ),
    Unit(
        "refusals",
        "Words that a refusal or a doubt only echoes.",
        ("The text does not say whether it was Lima.", "Lima"),
        "refusal",
    ),
    Unit(
        "negation",
        "Words that are denied or called wrong, and a prediction that lacks the gold's own 'not'.",
        ("Bergen, not Oslo", "Oslo"),
        "negated",
        revision=2,
    ),
    Unit(
        "hedges",
        "The gold as one of rival answers: joined by 'or', in a run of numbers, or yes with no.",
        ("Lima or Cusco", "Lima"),
        "hedged",
    ),
    Unit(
        "guesses",
        "A list of more items than the gold has. Meant for marked answers, as in a reward.",
        ("Lima, Cusco", "Lima"),
        "several_guesses",
    ),
    Unit(
        "numbers",
        "A prediction that lacks a number or date of the gold, or gives it another sign, unit or "
        "bound.",
        ("5 miles", "5 km"),
        "other_number",
    ),
    Unit(
        "workings",
        "A number that only goes into a sum.",
        ("14 + 9 = 23, so 23 apples", "14"),
        "only_in_working",
    ),
    Unit(
        "opposites",
        "An opposite or exclusive word, or bound, in place of the gold's.",
        ("less than 5", "more than 5"),
        "opposite",
    ),
    Unit(
        "identifiers",
        "Part of a name made of letters and digits, such as a gene or a model.",
        ("The gene is CDK4.", "TLR4"),
        "other_identifier",
    ),
    Unit(
        "doses",
        "The gold's dose of another drug.",
        ("ibuprofen 200 mg", "aspirin 200 mg"),
        "other_drug",
    ),
    Unit(
        "lists",
        "A prediction that lacks an item of a gold that is a list.",
        ("Spain and France", "Spain and Portugal"),
        "partial_list",
    ),
    Unit(
        "names",
        "Part of a name that belongs to another name, says only the kind of thing, or lacks a "
        "telling word.",
        ("Serena Williams", "Venus Williams"),
        "other_name",
        revision=2,
    ),
    Unit(
        "question_words",
        "A match that rests on words that the question supplied, unless it offers the gold as an "
        "alternative.",
        ("The plant is in Kentucky.", "Berea, Kentucky"),
        "echoes_question",
    ),
)
