"""Where a script has no spaces between words, the gold is looked for inside a run of letters."""

from bisect import bisect_right
from itertools import accumulate

from normeval.steps.engine.compiling import compiled
from normeval.verdict.match import Match

_HANGUL = "\uac00-\ud7a3"
_KATAKANA = "\u30a1-\u30fa\u30fc"
# Thai and Lao, Tibetan, Myanmar, Khmer, kana and Han.
_UNSPACED = "\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
_LETTER = f"[{_UNSPACED}{_HANGUL}]"
_NUMERALS = "零〇一二两三四五六七八九十百千万萬亿億兆"
# A match may not cut a run of one of these: 12 is not in 312, nor インド in インドネシア.
_RUNS = (rf"[\d.,{_NUMERALS}만억천]", f"[{_KATAKANA}]", rf"[^\W\d{_UNSPACED}{_HANGUL}]")
# A Korean word takes particles and the copula at its end, and nothing at its start.
_PARTICLE = "[은는이가을를의에와과도로만입였예야다라요개명년월일번살]|으로|부터|까지"
_DENIED_BEFORE = (
    "(?:不是|不在|并非|並非|而非|不叫|没有|沒有|或|或者|或是|还是|還是|是否是?|または|ไม่ใช่)$"
)
_DENIED_AFTER = "では(?:な|あり)|じゃな|[이가] ?아[니닙닌]|或|还是|還是|または|かどうか|인지|또는"


def extend(match: Match) -> dict[int, str]:
    prediction = match.prediction
    if prediction.text.isascii() or not compiled(_LETTER).search(prediction.text):
        return {}
    text, gold = " ".join(prediction.words), " ".join(match.words)
    for spelling in dict.fromkeys([gold, gold.replace(" ", "")]):
        start = text.find(spelling)
        while start >= 0:
            end = start + len(spelling)
            if _stands_alone(text[max(start - 4, 0) : start], spelling, text[end : end + 5]):
                ends = list(accumulate(len(word) + 1 for word in prediction.words))
                return {bisect_right(ends, start): gold}
            start = text.find(spelling, end)
    return {}


def _stands_alone(before: str, gold: str, after: str) -> bool:
    for edge in (before[-1:] + gold[0], gold[-1] + after[:1]):
        if any(compiled(f"{run}{{2}}").match(edge) for run in _RUNS):
            return False
    if before[-1:] == "-" or compiled(f"[{_HANGUL}]{{2}}").match(before[-1:] + gold[0]):
        return False
    is_korean = compiled(f"[{_HANGUL}]{{2}}").match(gold[-1] + after[:1])
    if is_korean and not compiled(_PARTICLE).match(after):
        return False
    return not (
        compiled(_DENIED_BEFORE).search(before.rstrip())
        or compiled(_DENIED_AFTER).match(after.lstrip())
    )
