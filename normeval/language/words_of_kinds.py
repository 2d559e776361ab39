"""Words in a name that say what kind of thing it stands for, but not which."""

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
