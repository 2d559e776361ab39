"""Words with which a text denies, doubts or withdraws what it says.

Each cue is a pattern that matches whole words in any case, and may be put into a verbose pattern.
All languages are read at once, so a word is left out if it is common in another of them: Dutch
"of" (or), Italian "e" (and).
"""

from normeval.base.compiling import compiled
from normeval.language.words import EXCLUSIONS, NEGATIONS

# Their words stand without spaces, or take endings that a space does not set off.
_UNSPACED = ("ja", "ko", "th", "zh")
# How far the functions below look. It keeps their callers linear.
_REACH = 120


def cue(**languages: str) -> str:
    """One pattern from each language's alternatives."""
    spaced = "|".join(words for code, words in languages.items() if code not in _UNSPACED)
    unspaced = [words for code, words in languages.items() if code in _UNSPACED]
    pattern = "|".join([rf"(?<!\w)(?:{spaced})(?!\w)", *unspaced])
    return f"(?i:{pattern})".replace(" ", "[ ]").replace("'", "['’]")


# --- Denial

# These deny what follows them.
NEGATION = cue(
    en="|".join(sorted(NEGATIONS)) + r"|[a-z]{2,6}n't",
    de="nicht|nie|niemals|kein(?:e[mnrs]?)?|weder",
    nl="niet|geen|nooit",
    fr=r"(?:n'|ne )\w+ (?:pas|jamais)|(?:non|et|mais) pas|(?<=, )pas",
    es="no (?:es|son|era|eran|fue|fueron|est[aá]n?|ser[aá]|tienen?|hay)|y no|nunca|tampoco",
    pt="n[aã]o",
    it="non (?:[eè]|sono|era|erano|fu|ha|hanno)|e non",
    ru="не|ни|никогда|ніколи",
    id="bukan|tidak",
    vi="không(?: phải)?",
    sv="inte|ikke|aldrig|aldri",
    el="δεν|όχι",
    ar="و?ليست?|لم|لن",
    he="ו?לא|אינו|אינה",
    th="ไม่(?:ใช่|ได้)",
    zh="(?<!是)不是|并非|並非|而非|(?<!有)没有|不在|不为|不對|不选",
)
# These deny what precedes them.
NEGATION_AFTER = cue(
    tr="de[gğ]il(?:dir|di)?",
    fa="نیست|نبود",
    hi="नहीं",
    bn="নয়|নয়|নন",
    ja="(?:では|じゃ)(?:ない|なく|なかった|ありません)",
    ko="[이가]? ?아(?:니|닙|닌|님)",
)
EXCLUSION = cue(
    en="|".join([*sorted(EXCLUSIONS), "as opposed to"]),
    de="außer|(?:an)?statt",
    nl="behalve|in plaats van",
    fr="sauf|au lieu de|plutôt que",
    es="excepto|en (?:lugar|vez) de",
    pt="exceto|em vez de",
    it="tranne|invece di|anziché",
    ru="кроме|вместо|крім|замість",
    pl="oprócz|zamiast",
    id="kecuali",
    zh="除了",
)
DENIAL = f"(?:{NEGATION}|{EXCLUSION})"
# What an answer is called when it is dismissed.
_RULED_OUT = "ruled out|eliminated|excluded"
RULED_OUT = cue(en=_RULED_OUT)
WRONG = cue(
    en=f"wrong|incorrect|(?:not|unlikely to be) (?:correct|right)|{_RULED_OUT}"
    "|a (?:mistake|distractor|trap)|(?:an?|the) (?:wrong|incorrect) (?:answer|choice|option)",
    de="falsch|nicht (?:richtig|korrekt)",
    nl="onjuist|fout",
    fr="faux|fausse|incorrecte",
    es="incorrect[oa]",
    pt="incorret[oa]|errad[oa]",
    it="sbagliat[oa]|errat[oa]",
    ru="неверн(?:о|ый)|неправильн(?:о|ый|ий)|невірно",
    pl="błędn[aey]|niepoprawn[aey]",
    tr="yanlış(?:tır)?",
    id="keliru",
    sv="felaktigt?|forkert",
    el="λάθος",
    ar="خطأ|خاطئة?",
    fa="نادرست|غلط",
    he="שגויה?",
    hi="गलत|ग़लत",
    bn="ভুল",
    th="ไม่ถูกต้อง",
    zh="错误|錯誤|不正确|不正確|不对|错|錯",
    ja="誤り|間違い(?!な)|不正解",
    ko="틀렸|틀린|오답",
)
# These dismiss the answer that follows them.
DISMISSING = cue(
    en="rule[sd]? out|unlikely (?:to (?:be|have been)|that it(?:'s| is| was))"
    "|(?:wrong|incorrect|a mistake) to (?:say|answer|pick|choose)"
)
# So do these, but only if its clause ends there: not in "we can eliminate polio with vaccines".
ELIMINATING = cue(
    en="(?:i|we|you) (?:(?:can|must|should) )?(?:(?:also|safely|therefore) )?"
    "(?:eliminate|exclude|discard|dismiss)"
)
# Before a "but", these give a belief that the text does not share.
OTHERS_BELIEVE = cue(
    en="(?:some|many|people|others) (?:(?:might|may|would|often) )?"
    "(?:say|think|believe|guess|assume)|mistaken for|tempt(?:ing|ed) to (?:say|guess)"
)
# These give the writer's own earlier answer, which a "but" may give up or only put to the test.
I_BELIEVED = cue(
    en="(?<!as )(?<!like )i (?:had )?(?:(?:initially|first|originally|previously|earlier) )?"
    "(?:thought(?: of)?|said|guessed)|my (?:first|initial) (?:guess|thought) was"
)

# --- Doubt

OR = cue(
    en="or|and/or",
    de="oder",
    fr="ou(?: bien)?",
    # In Portuguese, "o" is an article.
    es=r"(?-i:o(?= [A-Z\d]))|o(?= (?:bien|quiz|tal vez|forse))",
    it="oppure",
    ru="или|либо|або",
    pl="lub|albo",
    tr="veya|ya da|yahut",
    id="atau",
    vi="hoặc",
    sv="eller",
    el="ή",
    ar="أو",
    fa="یا",
    he="או",
    hi="या|अथवा",
    bn="অথবা|বা",
    th="หรือ",
    zh="或(?!许|許)(?:者|是)?",
    ja="または|あるいは|もしくは|それとも",
    ko="또는|혹은|아니면",
)
# These offer what follows as one possibility.
MAYBE = cue(
    en="maybe|perhaps|possibly|alternatively|potentially|conceivably",
    de="vielleicht|möglicherweise|eventuell",
    nl="misschien|wellicht",
    fr="peut-[eê]tre|éventuellement",
    es="quiz[aá]s?|tal vez|posiblemente",
    pt="talvez|possivelmente",
    it="forse",
    ru="возможно|может быть|можливо",
    pl="być może",
    tr="belki",
    id="mungkin",
    vi="có lẽ",
    sv="kanske|måske|kanskje",
    el="ίσως",
    ar="ربما",
    fa="شاید",
    he="אולי",
    hi="शायद",
    bn="হয়তো",
    th="อาจจะ|บางที",
    zh="也许|也許|或许|或許|也可能|也有可能",
    ja="もしかすると|もしかしたら",
    ko="어쩌면",
)
MIGHT_BE = cue(
    en="(?:could|might|may) (?:also |well |equally )?(?:be|have been)",
    de="könnte",
    fr="pourrait (?:aussi )?être",
    es="podría ser",
    pt="poderia ser",
    it="potrebbe (?:anche )?essere",
    zh="可能是",
)
# These commit to one answer, though not firmly.
PROBABLY = cue(
    en="probably|presumably|(?:most )?likely|i guess",
    de="wahrscheinlich|vermutlich",
    nl="waarschijnlijk",
    fr="probablement",
    es="probablemente",
    pt="provavelmente",
    it="probabilmente",
    ru="вероятно|наверное|мабуть",
    pl="prawdopodobnie",
    tr="muhtemelen",
    zh="大概",
    ja="おそらく|たぶん",
    ko="아마(?:도| )",
)
# The rest of the clause is supposed, or is what others think.
SUPPOSING = cue(
    en=r"doubt|if|whether|unless|suppose|tempt\w+|some|might",
    de="ob|wenn",
    ru="если|якщо",
    pl="jeśli|jeżeli",
    tr="eğer",
    id="jika",
    zh="如果|假如|是否",
    ja="もし",
    ko="만약",
)

# The start of a name or a number.
VALUE_START = r"[$€£(]?(?!I\b)[A-ZÀ-ÞА-Я\d]"
# Straight after an answer, these offer another.
RIVAL = rf"""(?x: (?i:(?:but|and|though)[ ])?
    (?: {OR} | {MAYBE} (?![ ]you\b)
      | (?: (?i:it[ ]|that[ ])? {MIGHT_BE} | {PROBABLY} | (?i:otherwise|if[ ]not) )
        (?: (?<=also[ ]be) | ,?[ ] (?:the[ ])? {VALUE_START} ) )
)"""

# --- Withdrawal

# These open a second thought, which may still confirm the first.
HESITATION = cue(
    en="wait|actually|sorry|oops|hold on|(?:my )?apologies|i apologi[sz]e|(?:edit|update)(?=:)"
    "|let me (?:reconsider|rethink(?: that)?)",
    de="warte|entschuldigung|eigentlich",
    nl="wacht|eigenlijk",
    fr="attendez|attends|en fait|désolée?",
    es="espera|perdón|en realidad",
    pt="desculpe|na verdade",
    it="aspetta|scusa|anzi",
    ru="подождите|стоп|извините|вибачте",
    pl="czekaj|przepraszam",
    zh="等等|等一下|抱歉",
    ja="待って|すみません",
    ko="잠깐|죄송합니다",
)
# These take back what was said, but only if another answer follows. Alone they may close a reply
# that has already given the right one.
CONCESSION = cue(en="never mind|i stand corrected")
# These take back what was said. What replaces it follows.
RETRACTION = cue(
    en="(?:correction|i stand corrected)(?=:)|i meant(?: to say)?"
    "|(?:scratch|strike) that|on second thoughts?"
    "|i take (?:that|it) back|i was (?:wrong|mistaken)|i made (?:a mistake|an error)"
    "|i (?:retract|withdraw) (?:that|this|it)|i mis(?:counted|calculated|read|spoke)"
    "|my (?:mistake|bad)|i(?:'ve| have)? changed my mind|let me correct (?:that|myself)"
    "|(?:ignore|disregard) (?:that|my (?:previous|last|earlier) answer)(?! [a-z])"
    "|(?:that|my (?:previous|last|earlier|first) answer) was (?:a mistake|an error|a typo)"
    "|my (?:previous|last|earlier|first) answer (?:is|was) (?:wrong|incorrect)",
    de="korrektur(?=:)|ich meinte|mein fehler",
    nl="correctie(?=:)|ik bedoelde",
    fr="correction(?= :)|je voulais dire|je me suis trompée?",
    es="corrección(?=:)|quise decir|me equivoqué",
    pt="correção(?=:)|quis dizer",
    it="correzione(?=:)|volevo dire|mi correggo",
    ru="(?:исправление|поправка|виправлення)(?=:)|я ошиб(?:ся|лась)|я имела? в виду",
    pl="poprawka(?=:)",
    tr="düzeltme(?=:)",
    id="(?:koreksi|ralat)(?=:)",
    vi="đính chính(?=:)",
    sv="(?:rättelse|rettelse)(?=:)",
    el="διόρθωση(?=:)",
    ar="تصحيح(?=:)",
    fa="اصلاح(?=:)",
    he="תיקון(?=:)",
    hi="सुधार(?=:)",
    bn="সংশোধন(?=:)",
    th="แก้ไข(?=:)",
    zh="(?:更正|纠正)(?=[:：，]|一下)|我[说算弄搞]错了|不对(?=，应该)",
    ja="訂正(?=[:：]|します)",
    ko="정정(?=:|합니다)",
)


def is_denied(text: str, start: int, end: int) -> bool:
    """Whether a denial stands right beside `text[start:end]`: "not Oslo", "Oslo değil"."""
    before = rf"{DENIAL}(?: (?:be|the|an?))?[ $*\"'(]*+(?:\\\( ?)?\Z"
    if compiled(before).search(text, max(start - 30, 0), start):
        return True
    return bool(compiled(rf"[ $*]*+{NEGATION_AFTER}").match(text, end))


def is_supposed(text: str, start: int) -> bool:
    """Whether the clause that leads up to `start` denies or only supposes what stands there."""
    clause = compiled(r"[.,;:\n。，；]").split(text[max(start - _REACH, 0) : start])[-1]
    return bool(clause.strip() and compiled(f"{NEGATION}|{SUPPOSING}").search(clause))


def offers_rival(text: str, end: int) -> bool:
    """Whether another answer is offered straight after the one that ends at `end`."""
    return bool(compiled(rf"\W{{0,10}}{RIVAL}").match(text, end))
