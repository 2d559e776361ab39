"""Countries and their first-level regions, as they follow the name of a place."""

from functools import cache

_UNITED_STATES = (
    "alabama, alaska, arizona, arkansas, california, colorado, connecticut, delaware, florida, "
    "georgia, hawaii, idaho, illinois, indiana, iowa, kansas, kentucky, louisiana, maine, "
    "maryland, massachusetts, michigan, minnesota, mississippi, missouri, montana, nebraska, "
    "nevada, new hampshire, new jersey, new mexico, new york, north carolina, north dakota, ohio, "
    "oklahoma, oregon, pennsylvania, rhode island, south carolina, south dakota, tennessee, texas, "
    "utah, vermont, virginia, washington, west virginia, wisconsin, wyoming, dc"
)
_PARTS = {
    "united states": _UNITED_STATES + ", us, usa, united states of america",
    "united kingdom": "england, scotland, wales, northern ireland, uk, britain, great britain",
    "canada": "alberta, british columbia, manitoba, new brunswick, newfoundland, nova scotia, "
    "ontario, prince edward island, quebec, saskatchewan",
    "australia": "new south wales, queensland, south australia, tasmania, western australia",
}
_COUNTRY_OF = {part: country for country, parts in _PARTS.items() for part in parts.split(", ")}
_OTHER_NAMES = frozenset(
    ["us", "usa", "uk", "britain", "great britain", "united states of america"]
)

# A country with the words for its people and things, in lower case.
_DEMONYMS = (
    "afghanistan afghan, asia asian, cuba cuban, india indian, kenya kenyan, korea korean, "
    "libya libyan, syria syrian, "
    "argentina argentine argentinian, belgium belgian, brazil brazilian, "
    "britain british, canada canadian, chile chilean, china chinese, cyprus cypriot, "
    "denmark danish danes, egypt egyptian egyptians, england english, europe european, "
    "finland finnish finns, france french, germany german germans, greece greek greeks, "
    "hungary hungarian, iceland icelandic, iran iranian, iraq iraqi, ireland irish, "
    "israel israeli, italy italian italians, japan japanese, lebanon lebanese, mexico mexican, "
    "morocco moroccan, nepal nepalese nepali, netherlands dutch holland, norway norwegian, "
    "pakistan pakistani, peru peruvian, philippines filipino philippine, poland polish, "
    "portugal portuguese, rome roman romans, scotland scottish scots, spain spanish spaniards, "
    "sweden swedish swedes, switzerland swiss, taiwan taiwanese, thailand thai, "
    "turkey turkish turks, ukraine ukrainian, vietnam vietnamese, wales welsh"
)
DEMONYMS = tuple(tuple(group.split()) for group in _DEMONYMS.split(", "))


def _key(name: str) -> str:
    return name.casefold().replace(".", "").strip().removeprefix("the ")


@cache
def _countries() -> frozenset[str]:
    from babel import Locale

    return frozenset(map(_key, Locale("en").territories.values())) | {"turkey", "czech republic"}


@cache
def _cities() -> frozenset[str]:
    from babel.core import get_global

    zones = [*get_global("zone_territories"), *get_global("zone_aliases")]
    return frozenset(zone.rpartition("/")[2].replace("_", " ").casefold() for zone in zones)


def is_large_city(name: str) -> bool:
    """Whether a time zone is named after it, as after most capitals."""
    return _key(name) in _cities()


def is_region(name: str) -> bool:
    """Whether `name` is a country, a continent, or a state of a large English-speaking country."""
    return _key(name) in _COUNTRY_OF or _key(name) in _countries()


def is_within(region: str, other: str) -> bool:
    region, other = _key(region), _key(other)
    country = _COUNTRY_OF[other] if other in _OTHER_NAMES else other
    return country in (region, _COUNTRY_OF.get(region))
