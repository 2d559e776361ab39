"""The letters that a model chose in a multiple-choice question."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property

from pydantic import Field

from normeval.base.compiling import compiled
from normeval.language.cues import HESITATION, MAYBE, OR, PROBABLY, RULED_OUT, WRONG, is_supposed
from normeval.language.lists import AND, COMMA
from normeval.language.withdrawals import SECOND_THOUGHT, withdrawal
from normeval.steps.engine.chain import ExtractionChain
from normeval.steps.extraction.marks import Mark, MarkStep
from normeval.steps.extraction.native_letters import in_latin_letters
from normeval.steps.registry import register_step
from normeval.steps.text.latex import plain_latex

# In these patterns, @ stands for any of the letters.
_NOUN = r"(?i:options?|choices?|letters?|answers?|选项)"
# A letter before a word is part of a phrase, as in "A patient" or "B cells", but for these words.
_FOLLOWERS = (
    "and|or|is|are|as|because|since|but|with|for|which|here|only|und|et|y|seems|the"
    "|appears|would|must|fits|best|ist|est|es"
)
_SPECIES = "coli|diff|aureus|pylori|albicans|elegans"
_BARE_LETTER = rf"""
    (?<![A-Za-z\d'’]) @ (?![A-Za-z\d'’+\#])
    (?! -\w | \.(?![A-Z][a-z]{{3}})\w | \.[ ](?:{_SPECIES}) | [ ](?!(?:{_FOLLOWERS})\b)[a-z] )
    (?! (?<=[AI]) [ ] (?!@\b) [A-Z\d] )
"""
_ITEM = rf"""
    (?> (?:{_NOUN}[ ]?)? (?: [(\[] (?i:@) [)\]] | \A(?i:@)(?:\)|(?=\.[ ](?!{_SPECIES})))
        | {_BARE_LETTER} \)? ) (?:选项)? )
"""
_AND = rf"[ ]?(?:(?:{COMMA}|[;+])[ ]?)?(?:{AND}[ ]?)?"
# A list goes on neither into an option's text, "A) I only", nor into a remark, "B, A is a trap".
_LIST = rf"""
    (?P<list> {_ITEM}
        (?: (?! (?<=\))[ ][A-Z] | [,;][ ]{_ITEM}[ ]is\b ) {_AND} {_ITEM} ){{0,25}}+ )
"""
_OR = rf"(?: [^.\n]{{0,60}}? {OR} [ ]? (?:{MAYBE}[ ])? | [ ]?/[ ]? | [,;]?[ ]\(?{MAYBE}[ ] )"
_NO_RIVAL = rf"(?! [ ]?\? | {_OR} {_ITEM} )"
_GOOD = r"""(?: correct | right | best | final | closest | nearest
    | most[ ](?:likely|appropriate|accurate|plausible|reasonable|suitable) )"""
_IS = rf"""(?: is | are | seems | appears | (?:seems|appears|has)[ ]to[ ]be
    | (?:would|should|must)(?:[ ]therefore)?[ ]be ) (?:[ ](?:therefore|clearly|{PROBABLY}))?"""
# "Is correct", in other languages.
_IS_CORRECT = r"""(?:
    [ ](?:ist|est|es|è|é) [ ](?:(?:die|la|a)[ ])? (?:richtige?|korrekte?|corr?e[ct]?t[aeo]|bonne)\b
  | [ ]?(?:项|項)?(?:的?说法)?[是为]?(?:正确|正確|[对對](?:的|(?!\w))|符合题意)
    (?![吗嗎么]|与否|的?[话吗?])
  | [がは](?:正解|正しい)(?!で[はす][なか]) )"""

_ALONE = rf"""
    (?: (?: (?i:both|only) | la ) [ ] )?
    (?P<list> (?: (?:{_NOUN}[ ]?)? [(\['"]{{0,2}} \b(?i:@)\b [)\]'"]{{0,2}} \s*+ {_AND} \s*+ )++
            | [(\[]? (?!\w{{0,25}}?(?P<twice>@)\w{{0,25}}?(?P=twice)) @++ [)\]]? )
    [.。!:]?
"""
_DECISION = rf"""
    (?i: \b(?:I|we) (?:['’](?:d|ll|m)|[ ](?:would|will|must|am))?
           [ ] (?: pick | choose | select | say | go(?:ing)?[ ](?:with|for) | opt[ ]for
                 | lean(?:ing)?[ ]towards? | inclined[ ]to[ ](?:pick|choose|select|say) )
       | (?:^|[.;:,][ ]|\bso[ ]) (?:pick|choose|select|go[ ]with)
       | \b(?: (?:{_GOOD}|my|the)[ ](?:options?|choices?|letters?|answers?|ones?|statements?)
             | (?:best|closest|nearest)(?:[ ](?:value|match|fit|estimate))? | my[ ](?:pick|guess) )
           (?: ,?[ ](?:here|therefore|then),? | [ ]to[ ][^\s,]{{1,20}}+ )? (?:[ ]{_IS}:?|:)
       | \b(?: opci[oó]n | opção | opzione | option | alternativa ) [ ] corr?e[ct]?t[ae]
           [ ] (?:es|é|è|est) (?:[ ](?:la|a)(?=[ ]))?
       | ^(?:options?|choices?|selected|selection): | (?<![不别])(?<!不[能应该])(?:选择?|選):?
       | (?<!不)正确的?(?:选项|说法)?[是为]:? )
    \s*+ (?:both[ ])? {_LIST} {_NO_RIVAL}
"""
_VERDICT = rf"""
    (?: ^ | [.;:,!—][ ] | \b(?i:so|but|thus|therefore|hence|only|both|think|believe|that)[ ]
      | 。 | (?<![ -~])[,;] | 只有 | 所以 | 因此 | 故 | 我认为 )
    {_LIST} (?:[ ]\([^()\n]{{1,60}}\))?
    (?: (?: [ ]{_IS}[ ](?:(?:the|my|both)[ ])?(?:{_GOOD}|answer)\b | {_IS_CORRECT}
          | [ ](?:fits[ ]best|best[ ](?:fits|matches|describes|explains))\b )
        (?![ ](?:only|if|when|for)\b|\?)
      | [.:]?[ ]Correct (?=$|[.,]|[ ](?:because|since|as)\b)
      | [.:]?[ ][^\n]{{1,120}}? [-–—:(.][ ]?(?:This[ ]is[ ])?(?i:correct)(?:[.)]|$) )
"""
_MENTION = rf"""
    (?: \b(?i:it[ ]is|it['’]s|(?:must|should|(?:seems|appears)[ ]to)[ ]be|leaves|leaving
            |that[ ]is|that['’]s) [ ]
      | \b(?i:so|therefore|thus|hence|definitely|clearly|{PROBABLY}) ,?[ ] (?= \(?@\)? \.? $ )
      | \A(?:{PROBABLY}|clearly)[ ]
      | \b(?:is|are|to|matches):?\s++ (?=\(|@\)|{_NOUN}|@[.:][ ]\S) )
    {_LIST} {_NO_RIVAL} (?![ ](?:is|are)\b)
"""
_OPENING = rf"""
    {_LIST} {_NO_RIVAL} (?![ ](?:is|are|seems|appears|would|must|fits|best|ist|est|es)\b)
    (?! (?<![)\]]) ,?[ ]{AND}[ ]@\b )
    (?: (?<=[)\]]) | [.:,;。\n ] | \Z )
"""
_NEXT_LABEL = rf"""
    (?: \n | [,;][ ] | [ ]and[ ](?!@\.) | (?<=\d)[ ] ) \(?(@)[).:][ ](?!is\b|{_SPECIES})
"""
_TRAILING = r"[^()\n]{1,80} [ ]\( (?P<list>(?:(?i:option)[ ])?@) \) \.?"
_REJECTION = rf"(?i)(?:\b(?:is|are)|[-–—:]) (?:{WRONG}|tempting\b)"
# Straight after a label. With no more to it, as in "B. Incorrect", the word is the option's text.
_DISMISSAL = rf"""(?ix) [\s.:)*–—-]*+
    (?: (?:th(?:is|at)(?:[ ]is|['’]s)[ ])?
        {WRONG} (?: [.,;:!。\n–—] | [ ][(–—-] | [ ](?:because|since|as|answer|option|choice)\b )
      | (?:(?:this|that|it)[ ])? (?:can|must|should)[ ]be[ ]{RULED_OUT} (?![ ](?:from|by|in|with)\b)
      | [^\n(.,;✓✔✅]{{0,80}}? [✗✘❌] (?!(?<=\d[ ].)[ ]\d) )
"""
_SECOND_GUESS = rf"(?:^|[.?!] |\n)\s*+(?:No, )?(?![a-z])(?:{OR}|{HESITATION}(?! for\b))"
# Beside these, I is the first of several numbered statements.
_ROMAN_LIST = rf"(?:[,(\n]|{AND}|{OR}) ?\(?(?:I{{2,3}}|IV|VI{{0,3}}|i{{2,3}}|iv)\b|\bI\)? only"
# A prompt's "Answer: $LETTER" is often copied with its sign, or completed from its colon.
_PROMPT_LEFTOVER = r"\A(?::\s*+)?(?:\$(?=[A-Za-z](?![\w$])[^$]*+\Z))?"
_CONTEXT = 80


@register_step
class ExtractChoice(MarkStep):
    """Keep the chosen letters, in alphabetical order and separated by spaces.

    A choice stands alone, opens the text as a label (`B) Lima`) or is stated (`I pick C`,
    `C is correct`). A letter that is only discussed or offered beside another is none, and neither
    is the article in `A patient`. A letter of another alphabet, such as `ب`, is read by its place.
    """

    name = "extract_choice"
    revision = 3
    examples = (
        ({}, "B is wrong, so I pick C."),
        ({}, "(d) and (b)"),
        ({}, "B) Lima"),
        ({"letters": "ABCD"}, "CA"),
    )

    letters: str = Field(
        default="ABCDEFGHIJ", pattern=r"^[A-Z]+$", description="The capitals that name options."
    )

    def extract(self, text: str, later: ExtractionChain) -> str:
        plain = unicodedata.normalize("NFKC", plain_latex(in_latin_letters(text)))
        plain = compiled(_PROMPT_LEFTOVER).sub("", plain.replace("\r", "").strip())
        chosen = self._choice(plain)
        is_numeral = "I" in chosen and compiled(_ROMAN_LIST).search(plain)
        return chosen if chosen and not is_numeral else text

    def is_answer(self, extracted: str) -> bool:
        return bool(compiled(f"[{self.letters}](?: [{self.letters}])*").fullmatch(extracted))

    def _choice(self, plain: str) -> str:
        if alone := self._patterns[_ALONE].fullmatch(plain):
            return self._chosen(alone["list"])
        if decision := self.last_mark(plain):
            taken_back = withdrawal(plain, decision.end)
            return self._corrected(plain[taken_back.end() :]) if taken_back else decision.answer
        labels = self._labels(plain)
        if len(labels) == 1:
            return labels
        return self._stated(plain) or labels or self._closing(plain)

    def _corrected(self, correction: str) -> str:
        return self._labels(correction) or self._stated(correction)

    def marks(self, text: str) -> Iterator[Mark]:
        for decision in reversed(self._asserted(_DECISION, text)):
            yield Mark(self._chosen(decision["list"]), decision.end())

    @cached_property
    def _patterns(self) -> dict[str, re.Pattern[str]]:
        patterns = (_ALONE, _DECISION, _VERDICT, _MENTION, _OPENING, _NEXT_LABEL, _TRAILING)
        return {
            pattern: compiled("(?mx)" + pattern.replace("@", f"[{self.letters}]"))
            for pattern in patterns
        }

    def _chosen(self, listed: str) -> str:
        letters = compiled(f"{_NOUN}|{AND}").sub("", listed).upper()
        return " ".join(sorted(set(letters) & set(self.letters)))

    def _asserted(self, pattern: str, text: str) -> list[re.Match[str]]:
        return [
            found
            for found in self._patterns[pattern].finditer(text)
            if not is_supposed(text, found.start() + 1)
        ]

    def _labels(self, text: str) -> str:
        """The letters that open the text, with those of any options that are quoted next."""
        opening = self._patterns[_OPENING].match(text)
        if not opening:
            return ""
        rest = text[opening.end() :]
        sentence = compiled(r"[.;\n]").split(rest, maxsplit=1)[0]
        names_another = compiled(rf"\b[{self.letters}]\b").search(sentence)
        is_rejected = compiled(_REJECTION).search(sentence) and not names_another
        is_dismissed = compiled(_DISMISSAL).match(rest)
        is_doubted = compiled(_SECOND_GUESS).search(rest[:_CONTEXT])
        if is_rejected or is_dismissed or is_doubted or withdrawal(text, opening.end()):
            return ""
        listed = opening["list"]
        # An option such as "Both (A) and (B)" names others without choosing them.
        if not compiled(r"(?i)\s*+(?:both|all|neither|\(?\w\))").match(rest):
            quoted = compiled(r"\n[ \t\r]*+\n|[:.]\n(?!\(?\w[).:])|:\n").split(rest, maxsplit=1)[0]
            if not compiled(_REJECTION).search(quoted):
                listed += " ".join(["", *self._patterns[_NEXT_LABEL].findall(quoted)])
        return self._chosen(listed)

    def _stated(self, text: str) -> str:
        """The letters called correct since the last second thought, or else the last one named."""
        verdicts = self._asserted(_VERDICT, text)
        mentions = self._asserted(_MENTION, text)
        if not verdicts and not mentions:
            return ""
        last = max(found.start("list") for found in verdicts + mentions)
        thoughts = compiled(SECOND_THOUGHT).finditer(text, 0, last)
        since = max((thought.start() for thought in thoughts), default=0)
        if withdrawal(text, max(found.end() for found in verdicts + mentions)):
            return ""
        standing = [found for found in verdicts if found.start("list") >= since] or mentions[-1:]
        return self._chosen(" ".join(found["list"] for found in standing))

    def _closing(self, text: str) -> str:
        """A letter in brackets after a short answer, or on a last line that ends no list."""
        if trailing := self._patterns[_TRAILING].fullmatch(text):
            is_denied = is_supposed(text, trailing.start("list"))
            return "" if is_denied else self._chosen(trailing["list"])
        earlier, _, line = text.rpartition("\n")
        if not earlier or self._patterns[_OPENING].match(earlier.rpartition("\n")[2]):
            return ""
        return self._labels(line)
