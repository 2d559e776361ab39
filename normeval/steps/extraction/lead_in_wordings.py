"""How each language announces an answer. All fields but `nouns` are regular expressions."""

from typing import NamedTuple


class Wording(NamedTuple):
    """[article] [adjective] noun [adjective], then a colon or the verb."""

    # In lower case, spelled out: they are sought by plain search.
    nouns: tuple[str, ...]
    verb: str = "(?!)"
    articles: str = "(?!)"
    adjectives: str = "(?!)"
    # Words that may open the clause: "so", "therefore".
    openers: str = "(?!)"
    has_spaces: bool = True


ENGLISH = Wording(
    ("answer",),
    r"(?:to (?:the|this|that|your) question )?(?:is|are|(?:would|should|must|will|has to"
    r"|(?:seems|appears|turns out) to)(?: therefore| then| thus)? be)",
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
