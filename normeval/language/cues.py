"""Words with which a text denies, doubts, withdraws or rates what it says.

Each cue is a pattern that matches whole words in any case, and may be put into a verbose pattern.
All languages are read at once, so a word is left out if it is common in another of them: Dutch
"of" (or), Italian "e" (and).
"""

import re

from normeval.base.compiling import compiled
from normeval.language.words import EXCLUSIONS, NEGATIONS

# Their words stand without spaces, or take endings that a space does not set off.
_UNSPACED = ("ja", "ko", "th", "zh")
# How far the functions below look. It keeps their callers linear.
_REACH = 120
_WITHDRAWAL_REACH = 1000


def _cue(**languages: str) -> str:
    """One pattern from each language's alternatives."""
    spaced = "|".join(words for code, words in languages.items() if code not in _UNSPACED)
    unspaced = [words for code, words in languages.items() if code in _UNSPACED]
    pattern = "|".join([rf"(?<!\w)(?:{spaced})(?!\w)", *unspaced])
    return f"(?i:{pattern})".replace(" ", "[ ]").replace("'", "['’]")


# --- Denial

# These deny what follows them.
NEGATION = _cue(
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
NEGATION_AFTER = _cue(
    tr="de[gğ]il(?:dir|di)?",
    fa="نیست|نبود",
    hi="नहीं",
    bn="নয়|নয়|নন",
    ja="(?:では|じゃ)(?:ない|なく|なかった|ありません)",
    ko="[이가]? ?아(?:니|닙|닌|님)",
)
EXCLUSION = _cue(
    en="|".join(sorted(EXCLUSIONS)),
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
WRONG = _cue(
    en="wrong|incorrect|not (?:correct|right)|ruled out|eliminated|excluded"
    "|a (?:mistake|distractor|trap)",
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

# --- Doubt

OR = _cue(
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
MAYBE = _cue(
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
MIGHT_BE = _cue(
    en="(?:could|might|may) (?:also |well |equally )?(?:be|have been)",
    de="könnte",
    fr="pourrait (?:aussi )?être",
    es="podría ser",
    pt="poderia ser",
    it="potrebbe (?:anche )?essere",
    zh="可能是",
)
# These commit to one answer, though not firmly.
PROBABLY = _cue(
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
SUPPOSING = _cue(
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
_VALUE = r"[$€£(]?(?!I\b)[A-ZÀ-ÞА-Я\d]"
# Straight after an answer, these offer another.
RIVAL = rf"""(?x: (?i:(?:but|and|though)[ ])?
    (?: {OR} | {MAYBE} (?![ ]you\b)
      | (?: (?i:it[ ]|that[ ])? {MIGHT_BE} | {PROBABLY} | (?i:otherwise|if[ ]not) )
        (?: (?<=also[ ]be) | ,?[ ] (?:the[ ])? {_VALUE} ) )
)"""

# --- Withdrawal

# These open a second thought, which may still confirm the first.
HESITATION = _cue(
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
# These take back what was said. What replaces it follows.
RETRACTION = _cue(
    en="correction(?=:)|i meant(?: to say)?|(?:scratch|strike) that|on second thoughts?"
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
_NO = _cue(en="no|nope", de="nein", nl="nee", fr="non", pt="não", ru="нет|ні", zh="不对|不(?=，)")
_IT_IS = _cue(
    en=r"(?:i think )?(?:it's|it was|(?:it|the (?:\w+ )?\w+) (?:is|should be|must be))"
    "|make (?:it|that)",
    de="es ist",
    fr="c'est",
    es="es",
    ru="это",
    zh="应该是|是",
)
_THAT_IS_WRONG = rf"""(?ix:
    (?: (?:that|this|das|eso|это)(?:[ ](?:is|was|ist|es)|['’]s)? | c['’]est ) [ ] {WRONG}
  | (?:that|this) [ ] (?:can['’]t[ ]be|cannot[ ]be|isn['’]t) [ ] (?:right|correct)\b )"""
SECOND_THOUGHT = rf"""(?x: {HESITATION} | {RETRACTION} | {_THAT_IS_WRONG}
    | (?i: \b(?:instead|mistake|correction|which[ ](?:is|was)[ ]{WRONG})\b ) )"""

_PAUSE = r"[\s,.:;!…—–，。：！-]"
_NEW_ANSWER = rf"{_IT_IS} [ ]? (?= {_VALUE} | (?<=是)\w | (?:yes|no|true|false)\b )"
_LAST_WORD = rf"(?= {_VALUE}[^\s,]*+ \W*+\Z )"
_WITHDRAWAL = rf"""(?x)
    [.!?;,(\n。！，…—–>}}$-] [ *_]{{0,4}}+ (?=[^\W\d]) (?i: (?:but|oh|hm+) ,?[ ] )?
    (?: {RETRACTION}
      | (?: {_NO} ,?[ ] )? {HESITATION} {_PAUSE}{{1,4}}+
        (?: {RETRACTION} | {_THAT_IS_WRONG} | {_NEW_ANSWER} | {_LAST_WORD}
          | {_NO} (?![ ]\w) {_PAUSE}{{1,4}}+ (?=\w)
          # With nothing after it, a "no" may be the new answer.
          | (?= (?:{_NO}|yes) \W*+\Z ) )
      | {_NO} ,?[ ] (?: (?:{HESITATION}|{_THAT_IS_WRONG}) (?![ ]\w) | {_NEW_ANSWER} )
      | (?: no, | I[ ]mean,? | or[ ]rather,? ) [ ] {_LAST_WORD} )
    (?: {_PAUSE} | [*_] )*+
"""
# Without "wait" or "sorry", these refer to the answer only if they come straight after it.
_CALLED_WRONG = rf"""(?x) [\s.,;$*)]{{0,8}}+
    (?: (?:(?i:but)[ ])? {_THAT_IS_WRONG} | (?:which[ ])?(?:is|was)[ ]{WRONG} ) (?![ ]\w) {_PAUSE}*+
"""

_DENYING_ANSWER = rf"(?:{_NO}|{WRONG}|(?i:false))\W*+(?:\w++>)?\Z"

# --- Stated confidence

_PERCENTAGE = r"\d{1,3}(?:[.,]\d++)?[ ]?(?:%|％|percent\b)"
_RATING = rf"""(?: {_PERCENTAGE} | \d{{1,3}}(?:\.\d++)? (?:[ ]?(?:/|out[ ]of)[ ]?\d++)? (?![\w,])
    | (?i:(?:very[ ])?(?:high|medium|moderate|low))\b )"""
_CONFIDENCE_LABEL = _cue(
    en="(?:my )?(?:confidence|certainty)(?: score| level| rating)?",
    de="konfidenz",
    fr="confiance",
    es="confianza",
    pt="confiança",
    it="confidenza",
    ru="уверенность|впевненість",
    pl="pewność",
    zh="置信度|信心",
    ja="確信度|信頼度",
    ko="신뢰도|확신도",
)
_SURE = _cue(
    en="sure|confident|certain", de="sicher", nl="zeker", fr="sûre?", es="segur[oa]", it="sicur[oa]"
)
_I_AM = _cue(en="i(?:'m| am)", de="ich bin(?: mir)?(?: zu)?", nl="ik ben", es="estoy", it="sono")
_ROUGHLY = r"(?:(?:about|around|roughly|only|over|at[ ]least|not)[ ]|[~≈>])?"
# A model's rating of its own answer. "Consumer confidence: 98" and "a 95% confidence interval"
# are none.
CONFIDENCE = rf"""(?x:
    (?: ^ | (?<=[\n(\[.,;|。，（]) | (?<=[.,;|—–\d%-][ ]) ) [ *\#-]{{0,6}}+ {_CONFIDENCE_LABEL}
        (?:[ ]\([^()\n]{{1,20}}\))? [*]{{0,2}} (?: [ ]?[:：=] | [ ](?=\d) ) [*]{{0,2}} \s{{0,3}}
        {_ROUGHLY} {_RATING}
  | (?: {_I_AM}[ ] | (?<=[(\[]) | (?<=,[ ]) ) {_ROUGHLY} {_PERCENTAGE} [ ] {_SURE}
  | (?: \b(?:[Ww]ith|I[ ]have)[ ] | (?<=[(\[]) ) {_ROUGHLY} {_PERCENTAGE}
        [ ](?:confidence|certainty) (?! [ ](?!that\b|in[ ](?:this|my)\b)\w )
  | \b(?: [Mm]y[ ]confidence(?:[ ]level)?[ ]is | with[ ](?:a[ ])?confidence(?:[ ]of)? ) [ ]
        {_ROUGHLY} {_RATING}
)"""


# Every match holds one of these. Plain search finds them much faster than the pattern would.
_CONFIDENCE_STEMS = ("onfi", "ONFI", "ertainty", "percent ")
_PERCENT_STEMS = ("% s", "% c", "% z")
_NON_ASCII_STEMS = ("веренность", "певненість", "ewność", "信", "신")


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


def withdrawal(text: str, end: int) -> re.Match[str] | None:
    """The words that take back the answer that ends at `end`. Any correction follows them.

    They are sought soon after the answer, and at the end of the text.
    """
    if not compiled(r"[^\W\d]").search(text, end):
        return None
    called_wrong = compiled(_CALLED_WRONG).match(text, end)
    # In "No. That is wrong.", it is the question's claim that is wrong.
    if called_wrong and not compiled(_DENYING_ANSWER).search(text, max(end - 30, 0), end):
        return called_wrong
    # The last character of a tag or a box ends a clause too.
    return _search_ends(_WITHDRAWAL, text, max(end - 1, 0))


def stated_confidences(text: str) -> list[tuple[int, int]]:
    """Where the text rates its own answer: "Confidence: 90%", "I am 95% sure"."""
    spans: list[tuple[int, int]] = []
    stems: tuple[str, ...] = _CONFIDENCE_STEMS
    if "%" in text:
        stems += _PERCENT_STEMS
    if not text.isascii():
        stems += _NON_ASCII_STEMS
    present = tuple(filter(text.__contains__, stems))
    if not present:
        return spans
    for stem in map(re.Match.start, compiled("|".join(present)).finditer(text)):
        done = spans[-1][1] if spans else 0
        if stem < done:
            continue
        found = compiled(CONFIDENCE).search(text, max(stem - 40, done), stem + _REACH)
        if found and found.start() <= stem:
            spans.append(found.span())
    return spans


def _search_ends(pattern: str, text: str, start: int) -> re.Match[str] | None:
    """Search the two ends of `text[start:]`, and leave out the middle of a long one."""
    search, head = compiled(pattern).search, start + _WITHDRAWAL_REACH
    # Cut short, the text would seem to end there, so a match is read again in the whole.
    early = search(text, start, head)
    if head >= len(text):
        return early
    found = early and compiled(pattern).match(text, early.start())
    return found or search(text, max(len(text) - _WITHDRAWAL_REACH, start))
