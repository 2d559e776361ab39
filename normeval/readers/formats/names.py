"""The names that people give their columns."""

from collections.abc import Iterable
from functools import lru_cache

from normeval.base.headers import fold
from normeval.readers.options import ReadOptions

# In order of preference, and without case, spaces or underscores.
IDS = (
    *("id", "questionid", "qid", "queryid", "exampleid", "sampleid", "qaid", "customid"),
    *("uid", "uuid", "ids"),
)
QUESTIONS = ("question", "questions", "questiontext", "query", "userinput", "input", "prompt")
PREDICTIONS = (
    *("prediction", "predictions", "pred", "preds", "predicted", "predictiontext"),
    *("predictedanswer", "predictedanswers", "predanswer", "predictedtext", "hypothesis"),
    *("modelanswer", "modeloutput", "modelresponse", "modelprediction", "systemanswer"),
    *("generatedanswer", "generatedtext", "generation", "llmanswer", "llmoutput", "llmresponse"),
    *("response", "output", "completion", "actualoutput"),
)
GOLDS = (
    *("answers", "gold", "golds", "goldanswer", "goldanswers", "goldenanswer", "goldenanswers"),
    *("reference", "references", "referenceanswer", "referenceanswers", "target", "targets"),
    *("groundtruth", "groundtruths", "groundtruthanswer", "gtanswer", "trueanswer", "truth"),
    *("expected", "expectedanswer", "expectedoutput", "correctanswer", "correctanswers"),
    *("possibleanswers", "acceptableanswers", "alternativeanswers", "answeraliases"),
    "aliases",
)
# The gold in most files, and the prediction in some.
ANSWER = "answer"
# Often a verdict or a class, so the gold only where nothing else is.
LABELS = ("label", "labels")
# The options of a multiple-choice question.
OPTION_LISTS = ("choices", "options", "answerchoices", "answeroptions", "endings")


def named(columns: Iterable[str], names: Iterable[str]) -> list[str]:
    """The columns that have one of the folded `names`, in the order of `names`."""
    folded = [(fold(column), column) for column in columns]
    return [column for name in names for key, column in folded if key == name]


@lru_cache(maxsize=256)
def named_once(columns: tuple[str, ...], names: tuple[str, ...]) -> list[str]:
    """`named`, remembered for the many rows that have the same keys."""
    return named(columns, dict.fromkeys(names))


def numbered(columns: Iterable[str], names: Iterable[str]) -> list[str]:
    """Like `named`, but also the likes of `answer_2`."""
    folded = [(fold(column).rstrip("0123456789"), column) for column in columns]
    return [column for name in names for key, column in folded if key == name]


def answer_names(options: ReadOptions) -> set[str]:
    given = filter(None, (options.prediction, options.gold_field))
    return {*PREDICTIONS, *GOLDS, ANSWER, *LABELS, *map(fold, given)}


def known_names(options: ReadOptions) -> set[str]:
    given = filter(None, (options.id_field, options.dataset_field, *options.fields))
    return {*IDS, *QUESTIONS, *answer_names(options), *map(fold, given)}


def could_be_read(options: ReadOptions, column: str) -> bool:
    """Whether a column has a known name, or an option's expression may lead into it."""
    names = {*known_names(options), *OPTION_LISTS}
    is_known = fold(column).rstrip("0123456789") in names
    return is_known or any(may_use(text, column) for text in options.expressions)


def may_use(expression: str, column: str) -> bool:
    return fold(column) in fold(expression) or any(sign in expression for sign in "*@\\")


def listing(columns: Iterable[str], most: int = 30) -> str:
    shown = [repr(column[:80]) for column in columns]
    return ", ".join(shown[:most]) + (", ..." if len(shown) > most else "")
