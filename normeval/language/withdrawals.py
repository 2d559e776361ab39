"""Where a text takes back an answer that it gave."""

import re

from normeval.base.compiling import compiled
from normeval.language.cues import CONCESSION, HESITATION, RETRACTION, VALUE_START, WRONG, cue

# How far `withdrawal` looks. It keeps its callers linear.
_REACH = 1000

_NO = cue(en="no|nope", de="nein", nl="nee", fr="non", pt="não", ru="нет|ні", zh="不对|不(?=，)")
_IT_IS = cue(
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
  | (?:that|this) [ ] (?:can['’]t[ ]be|cannot[ ]be|isn['’]t) [ ] (?:right|correct)\b
  | that [ ] can(?:['’]t|not) [ ] be (?=[.!]) )"""
SECOND_THOUGHT = rf"""(?x: {HESITATION} | {CONCESSION} | {RETRACTION} | {_THAT_IS_WRONG}
    | (?i: \b(?:instead|mistake|correction|which[ ](?:is|was)[ ]{WRONG})\b ) )"""

_PAUSE = r"[\s,.:;!…—–，。：！-]"
_NEW_ANSWER = rf"{_IT_IS} [ ]? (?= {VALUE_START} | (?<=是)\w | (?:yes|no|true|false)\b )"
_LAST_WORD = rf"(?= {VALUE_START}[^\s,]*+ \W*+\Z )"
_WITHDRAWAL = rf"""(?x)
    [.!?;,(\n。！，…—–>}}$-] [ *_]{{0,4}}+ (?=[^\W\d]) (?i: (?:but|oh|hm+) ,?[ ] )?
    (?: {RETRACTION}
      | (?: {_NO} ,?[ ] )? {HESITATION} {_PAUSE}{{1,4}}+
        (?: {RETRACTION} | {_THAT_IS_WRONG} | {_NEW_ANSWER} | {_LAST_WORD} | (?:a[ ])?typo(?![ ]\w)
          | {_NO} (?![ ]\w) {_PAUSE}{{1,4}}+ (?=\w)
          # With nothing after it, a "no" may be the new answer.
          | (?= (?:{_NO}|yes) \W*+\Z ) )
      | {_NO} ,?[ ] (?: (?:{HESITATION}|{_THAT_IS_WRONG}) (?![ ]\w) | {_NEW_ANSWER} )
      | {CONCESSION}
        (?: {_PAUSE}{{1,4}}+ (?!Thank) (?: {_NEW_ANSWER} | {_LAST_WORD} )
          # Within a sentence, a capital starts a name.
          | [ ,—–]{{1,3}}+ (?={VALUE_START}) )
      | (?: no, | I[ ]mean,? | [Oo]r[ ]rather,? ) [ ] {_LAST_WORD} )
    (?: {_PAUSE} | [*_] )*+
"""
# Without "wait" or "sorry", these refer to the answer only if they come straight after it.
_CALLED_WRONG = rf"""(?x) [\s.,;$*)]{{0,8}}+
    (?: (?i:(?:but|oh|hm+) [,.…]{{0,3}}[ ])? {_THAT_IS_WRONG} | (?:which[ ])?(?:is|was)[ ]{WRONG} )
    (?![ ]\w) {_PAUSE}*+
"""

_DENYING_ANSWER = rf"(?:{_NO}|{WRONG}|(?i:false))\W*+(?:\w++>)?\Z"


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


def _search_ends(pattern: str, text: str, start: int) -> re.Match[str] | None:
    """Search the two ends of `text[start:]`, and leave out the middle of a long one."""
    search, head = compiled(pattern).search, start + _REACH
    # Cut short, the text would seem to end there, so a match is read again in the whole.
    early = search(text, start, head)
    if head >= len(text):
        return early
    found = early and compiled(pattern).match(text, early.start())
    return found or search(text, max(len(text) - _REACH, start))
