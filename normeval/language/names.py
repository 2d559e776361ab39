"""The words of names: titles, kinds of thing, and given names with their short forms."""

from normeval.language.words import COMPASS_POINTS, word_set

# Without one of these a name is another's: West Virginia, New Mexico.
QUALIFIERS = COMPASS_POINTS | word_set("northern southern eastern western new")
TITLES = word_set(
    "king queen prince princess emperor empress president prime minister saint st sir lord lady "
    "dr mr mrs ms general captain senator governor pope professor"
)
# These soften or place an answer, and are none themselves.
FILLERS = word_set(
    "about around approximately roughly nearly almost circa estimated typically usually mostly "
    "mainly primarily probably during until since near within between through all each every some "
    "their his her that which such also than"
)
KINDS = (
    QUALIFIERS
    | FILLERS
    | TITLES
    | word_set(
        "river lake sea ocean bay gulf island islands mount mountain mountains valley desert "
        "city town county state states province republic kingdom empire dynasty nation united "
        "national great street road park bridge stadium airport station area region land type kind "
        "university college school church company corporation inc ltd party club football team "
        "band league cup war battle treaty act syndrome disease disorder acid"
    )
)

# Each group starts with the full name. Short forms that merely cut it short need no entry.
_GROUPS = (
    "abigail abby, alexander sandy, andrew andy drew, anthony tony, barbara babs, "
    "benjamin benny, catherine cathy kate katie, charles charlie chuck, christopher kit, "
    "daniel danny, david dave davy, deborah debbie, donald donnie, dorothy dot dottie, "
    "douglas dougie, edward ed eddie eddy ted teddy ned, elizabeth liz lizzie beth betty betsy, "
    "eugene gene, francis frank, frederick freddie freddy, gerald gerry jerry, harold harry hal, "
    "henry harry hank, jacob jake, james jim jimmy jamie, jennifer jenny, john jack johnny, "
    "joseph joe joey, katherine kathy kate katie katy, kathleen kathy, kenneth kenny, "
    "lawrence larry, leonard lenny, margaret maggie meg peggy, matthew matty, "
    "michael mike mick mickey, nicholas nick nicky, patricia patty trish, patrick paddy, "
    "peter pete, rebecca becky, richard rick ricky dick richie, robert bob bobby bobbie robbie, "
    "ronald ronnie, samuel sammy, stephen steve stevie, steven steve stevie, susan sue susie, "
    "theodore ted teddy, thomas tom tommy, timothy timmy, victoria vicky, "
    "william bill billy willie, zachary zack"
)
_SHORT_FORMS = {
    (short, full) for full, *shorts in map(str.split, _GROUPS.split(", ")) for short in shorts
}
# Common given names. Those that are also verbs are left out: Mark A Page.
GIVEN_NAMES = frozenset(full for _, full in _SHORT_FORMS) | word_set(
    "aaron adam alan albert alfred alice allen amanda amy andrea angela ann anna anne arthur "
    "betty brian bruce carl carol caroline christine craig cynthia dennis diane donna edwin "
    "emily emma eric ernest gary george gordon gregory helen herbert howard hugh ian irene "
    "jane janet jason jean jeffrey jeremy jessica joan jonathan jose joshua joyce juan judith "
    "julia julie karen keith kevin laura linda lisa louis margaret maria marie martha martin "
    "mary melissa michelle nancy neil norman pamela paul philip rachel ralph raymond roger roy "
    "russell ruth ryan sandra sarah scott sharon simon stanley stuart victor vincent walter"
)
# With one of these a name becomes another: Paul and Paula, Daniel and Danielle.
_OTHER_NAME_ENDINGS = ("a", "e", "ine", "ina", "ette", "etta", "elle", "ella", "anne", "anna")


def is_same_given_name(first: str, second: str) -> bool:
    """Whether one lower-case name is short for the other."""
    short, full = sorted((first, second), key=len)
    if (short, full) in _SHORT_FORMS or (full, short) in _SHORT_FORMS:
        return True
    rest = full[len(short) :]
    is_cut = len(short) >= 3 and full.startswith(short) and len(rest) >= 2
    return is_cut and rest not in _OTHER_NAME_ENDINGS and rest not in ("le", "ne", "ia", "ta", "la")


# Bars separate the legal forms of a company. Words in a group are spellings of one form.
_FORMS = (
    "ltd limited | inc incorporated | corp corporation | llc | llp | lp | plc | ab | ag | gmbh "
    "| sa | sarl | sas | spa | srl | nv | bv | oy | oyj | asa | aps | kk | se"
)
COMPANY_FORMS = {word: group.split()[0] for group in _FORMS.split("|") for word in group.split()}
