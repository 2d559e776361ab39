"""Steps that need a language's dictionary or grammar, from an optional library."""

import warnings
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from normeval.base.input_files import missing_extra
from normeval.steps.base import Step
from normeval.steps.registry import register_step


@register_step
class StemWords(Step):
    """Cut each English word to its stem with NLTK's Porter stemmer. It needs the `stem` extra.

    Different words can share a stem, as `university` and `universe` do.
    """

    name = "stem_words"
    examples = (({}, "running ponies"),)

    def __call__(self, text: str) -> str:
        return " ".join(map(_stemmer(), text.split()))

    @property
    def libraries(self) -> tuple[str, ...]:
        return ("nltk",)


@register_step
class SegmentChinese(Step):
    """Put spaces between Chinese words, as jieba finds them. It needs the `jieba` extra."""

    name = "segment_chinese"
    examples = (({}, "我来到北京清华大学"),)

    def __call__(self, text: str) -> str:
        return " ".join(_segmenter()(text))

    @property
    def libraries(self) -> tuple[str, ...]:
        return ("jieba",)


@cache
def _stemmer() -> Callable[[str], str]:
    try:
        from nltk.stem.porter import PorterStemmer
    except ImportError:
        raise missing_extra("The step stem_words", "nltk", "stem") from None
    return lru_cache(maxsize=2**16)(PorterStemmer().stem)


@cache
def _segmenter() -> Callable[[str], Iterable[str]]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Its source predates today's Python.
            from jieba import Tokenizer
    except ImportError:
        raise missing_extra("The step segment_chinese", "jieba", "jieba") from None
    # Left to itself, it logs, and loads whatever cache it finds in the shared temporary folder.
    tokenizer = Tokenizer()
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    cut: Callable[[str], Iterable[str]] = tokenizer.cut
    return cut
