"""How each language announces an answer. All fields but `nouns` are regular expressions."""

from collections.abc import Iterable
from typing import NamedTuple


class Wording(NamedTuple):
    """[article] [adjective] noun [adjective], then a colon or the verb."""

    # Spelled out: they are sought by plain search.
    nouns: tuple[str, ...]
    verb: str = "(?!)"
    articles: str = "(?!)"
    adjectives: str = "(?!)"
    # Words that may open the clause: "so", "therefore".
    openers: str = "(?!)"
    has_spaces: bool = True


ENGLISH = Wording(
    ("answer",),
    r"(?:to (?:the|this|that|your) question )?(?:is|are"
    r"|(?:would|should|must|will|has to|(?:seems|appears|turns out) to)"
    r"(?: therefore| then| thus)? be)",
    "the|my|our",
    "final|correct|right|short|best|exact|corrected|revised|updated|actual|real|true|most likely",
    r"so|thus|therefore|hence|and|but|then|actually|wait|here(?:['’]s| is)"
    r"|I (?:think|believe|would say|conclude)(?: that)?|we (?:conclude|find|see) that"
    r"|(?:reali[sz]ed?|means)(?: that)?",
)
WORDINGS = (
    ENGLISH,
    Wording(
        ("antwort", "endantwort"),
        "ist|lautet",
        "die|meine",
        "endgültige|finale|richtige|korrekte|kurze",
        "also|daher|und",
    ),
    Wording(("antwoord",), "is|luidt", "het|mijn", "juiste|definitieve|uiteindelijke", "dus"),
    Wording(
        ("réponse", "reponse"),
        "est(?: donc)?",
        "la|ma",
        "finale|définitive|correcte|bonne|exacte",
        "donc|ainsi|alors",
    ),
    Wording(
        ("respuesta", "resposta", "risposta"),
        "es|é|è|sería|seria",
        "la|mi|a|minha|la mia",
        "finale?|definitiva|correcta|correta|corretta|certa|giusta|esatta",
        "entonces|así que|por lo tanto|portanto|logo|então|quindi|dunque",
    ),
    Wording(
        ("ответ", "відповідь"),
        adjectives="(?:окончательны|итоговы|правильны|верны|финальны|мо)й|остаточна|правильна",
        openers="итак|значит|поэтому|отже",
    ),
    Wording(("odpowiedź",), "to|brzmi", adjectives="ostateczna|poprawna|prawidłowa|końcowa"),
    Wording(("cevap", "yanıt", "yanit"), adjectives="nihai|son|doğru"),
    Wording(("jawaban", "jawabannya"), "adalah", adjectives="akhir|yang benar", openers="jadi"),
    Wording(("đáp án", "trả lời"), "là", "câu", "cuối cùng|đúng", "vậy"),
    Wording(("svar", "svaret"), "är|er", adjectives="slutligt|endeligt?|rätt"),
    Wording(("απάντηση",), "είναι", "η", "τελική|σωστή"),
    Wording(("الإجابة", "الاجابة", "الجواب"), "هي|هو", adjectives="النهائية?|الصحيحة?"),
    Wording(("پاسخ", "جواب"), adjectives="نهایی|صحیح"),
    Wording(("תשובה", "התשובה"), "היא", adjectives="ה?סופית|ה?נכונה"),
    Wording(("उत्तर", "जवाब"), "है", adjectives="अंतिम|सही", openers="इसलिए|अतः"),
    Wording(("উত্তর",), adjectives="চূড়ান্ত|সঠিক"),
    Wording(("คำตอบ",), "คือ", adjectives="สุดท้าย|ที่ถูกต้อง", openers="ดังนั้น", has_spaces=False),
    Wording(
        ("答案", "回答", "答"),
        "(?:应该|應該|应|就)?(?:是(?!否|不是|什么|什麼|多少)|为|為)",
        "本题",
        "(?:最终|最終|最后|最後|正确|正確)的?",
        "所以|因此|故|那么|(?<![误誤错錯])的",
        has_spaces=False,
    ),
    Wording(
        ("答え", "正解", "解答"),
        "は、?",
        adjectives="最終的な|最終|正しい",
        openers="したがって|よって",
        has_spaces=False,
    ),
    Wording(("정답", "답변", "답"), "은", adjectives="최종", openers="따라서", has_spaces=False),
)


def lowered(text: str) -> str:
    # The one letter whose lower case is longer, which would shift every position.
    return text.replace("İ", "i").lower()


def _outline(text: str) -> str:
    """`text` in lower case, with a `?` for each character beyond ASCII. It is quick to search."""
    return text.lower() if text.isascii() else text.encode("ascii", "replace").lower().decode()


class NounFinder:
    """Finds the wordings' nouns in any case, in as few passes over a text as it can."""

    def __init__(self, wordings: Iterable[Wording]) -> None:
        self._nouns = [(lowered(noun), wording) for wording in wordings for noun in wording.nouns]
        self._ascii_nouns = [entry for entry in self._nouns if entry[0].isascii()]
        plain = {noun for noun, _ in self._ascii_nouns}
        # "antwort" stands for "endantwort" too.
        self._stems = [noun for noun in plain if not any(other in noun for other in plain - {noun})]
        # One character is found much faster than a word, and rules out whole scripts.
        self._signs = [
            (letter, _outline(noun))
            for noun, _ in self._nouns
            if not noun.isascii()
            for letter in {max(noun), max(noun).upper()}
        ]

    def places(self, text: str) -> list[tuple[int, int, Wording]]:
        """Where each noun starts and ends."""
        if not self._may_hold_noun(text):
            return []
        lower, found = lowered(text), []
        for noun, wording in self._ascii_nouns if text.isascii() else self._nouns:
            start = lower.find(noun) if noun.isascii() or max(noun) in lower else -1
            while start >= 0:
                found.append((start, start + len(noun), wording))
                start = lower.find(noun, start + 1)
        return found

    def _may_hold_noun(self, text: str) -> bool:
        outline = _outline(text)
        if any(map(outline.__contains__, self._stems)):
            return True
        if text.isascii():
            return False
        return "İ" in text or any(sign in text and noun in outline for sign, noun in self._signs)
