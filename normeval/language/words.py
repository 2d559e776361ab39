"""Small words: articles, stop words, negations, and the nouns that take a label."""

import re
from collections.abc import Iterable


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def any_of(spellings: Iterable[str]) -> str:
    """A pattern for the longest of some literal texts."""
    ordered = sorted(spellings, key=lambda spelling: (-len(spelling), spelling))
    return "|".join(map(re.escape, ordered))


ARTICLES = {
    "en": word_set("a an the"),
    "de": word_set("der die das des dem den ein eine einer eines einem einen"),
    "es": word_set("el la los las un una unos unas"),
    "fr": word_set("le la les l' un une des"),
    "it": word_set("il lo la i gli le l' un uno una un'"),
    "nl": word_set("de het een"),
    "pt": word_set("o a os as um uma uns umas"),
}
STOP_WORDS = ARTICLES["en"] | word_set(
    "and or of in on at to for by with from as into is are was were be been it its it's"
)

# These deny the words that follow them.
NEGATIONS = word_set("not never neither nor cannot")
# These do so only in some sentences: "no, it is Oslo" denies nothing.
WEAK_NEGATIONS = word_set("no non without")
EXCLUSIONS = frozenset(
    [
        *["except", "rather than", "other than", "instead of"],
        *["anywhere but", "anything but", "anyone but", "anybody but"],
    ]
)
APPROXIMATELY = r"(?:approximately|approx\.?|about|around|roughly|nearly|almost|circa)"
COMPASS_POINTS = word_set("north south east west")

# After these a letter is a name: vitamin A.
LETTERED_NOUNS = word_set(
    "vitamin type group class grade plan series serie model option choice answer letter section "
    "part appendix category division zone block phase stage factor protein influenza hemophilia "
    "haemophilia hemoglobin immunoglobulin cyclin coenzyme chlorophyll toxin subunit triple double "
    "tranche exhibit schedule annex attachment tier cohort facility term botulinum"
)
# So it is before these: A minor.
LETTER_QUALIFIER = "(?:major|minor|flat|sharp|positive|negative|plus|minus)"
# After these a number is a name, and 3.10 is not 3.1.
VERSIONED_NOUNS = word_set(
    "version versions ver v release build update patch firmware kernel sdk api python java php "
    "ruby perl node go rust ios ipados macos os x android windows ubuntu debian linux cuda "
    "section sections sec § chapter article clause paragraph rule figure fig table exercise "
    "theorem equation verse episode icd"
)

# Without the apostrophe these are other words.
APOSTROPHE_WORDS = word_set("it's i'd she'd we'd i'll he'll she'll we'll we're who're")
_LETTER_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigma tau upsilon phi chi psi omega"
)
GREEK_LETTERS = dict(zip(_LETTER_NAMES.split(), "αβγδεζηθικλμνξοπρστυφχψω", strict=True))
