"""Scale words and their abbreviations, each with its power of ten."""

ENGLISH_SCALES = {"hundred": 2, "thousand": 3, "lakh": 5, "million": 6, "crore": 7, "billion": 9}
ENGLISH_SCALES |= {"trillion": 12, "quadrillion": 15}
# What may follow digits in any text, by language.
SCALES = {
    "en": ENGLISH_SCALES | {"bn": 9, "mn": 6, "lakhs": 5, "crores": 7},
    "da": {"tusind": 3, "million": 6, "millioner": 6, "milliard": 9, "milliarder": 9}
    | {"billion": 12, "billioner": 12},
    "de": {"tausend": 3, "million": 6, "millionen": 6, "mio": 6, "milliarde": 9}
    | {"milliarden": 9, "mrd": 9, "billion": 12, "billionen": 12},
    "es": {"mil": 3, "millón": 6, "millones": 6, "billón": 12, "billones": 12},
    "fr": {"mille": 3, "million": 6, "millions": 6, "milliard": 9, "milliards": 9}
    | {"billion": 12, "billions": 12},
    "it": {"mila": 3, "milione": 6, "milioni": 6, "miliardo": 9, "miliardi": 9}
    | {"bilione": 12, "bilioni": 12},
    "nl": {"duizend": 3, "miljoen": 6, "miljard": 9, "biljoen": 12},
    # Brazil's bilhão is Portugal's mil milhões.
    "pt": {"mil": 3, "milhão": 6, "milhões": 6, "bilhão": 9, "bilhões": 9, "trilhão": 12}
    | {"trilhões": 12, "bilião": 12, "biliões": 12, "trilião": 18, "triliões": 18},
}
_REGIONAL_SCALES = {"pt_BR": {"bilião": 9, "biliões": 9, "trilião": 12, "triliões": 12}}
# Scales only in an amount of money, in any case: $5M, but not 5 m or 3M.
MONEY_SCALES = {
    spelling: power
    for power, spellings in {
        3: "k thousands",
        6: "m mm mn mln mil mill millions",
        7: "cr",
        9: "b bn bln bil billions",
        12: "t tn trn trillions",
    }.items()
    for spelling in spellings.split()
}


def scale_words(locale: str) -> dict[str, int]:
    """The scale words of a locale such as `pt_BR`. A language that we cannot read has none."""
    return SCALES.get(locale.partition("_")[0], {}) | _REGIONAL_SCALES.get(locale, {})
