"""English given names and their usual short forms."""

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
