"""Currencies: their ISO 4217 codes, signs and English names."""

from typing import NamedTuple


class Currency(NamedTuple):
    """`signs` starts with the one that steps write. It is empty where the code itself is used."""

    code: str
    signs: tuple[str, ...]
    names: tuple[str, ...]


def _currency(row: str) -> Currency:
    code, signs, names = row.split("|")
    return Currency(code.strip(), tuple(signs.split()), tuple(map(str.strip, names.split(","))))


# A bare $, ¥ or "dollar" goes to the currency that it most often means in English. A bare "pound"
# is as often a weight, and "won", "real" and "rand" are other words.
_TABLE = """\
USD | $ US$ U.S.$ | dollar, us dollar, u.s. dollar, united states dollar, american dollar
EUR | €           | euro
GBP | £           | pound sterling, pounds sterling, british pound
JPY | ¥ JP¥       | yen, japanese yen
INR | ₹ Rs. Rs    | rupee, indian rupee
CNY | CN¥ RMB     | yuan, renminbi, chinese yuan
KRW | ₩           | korean won, south korean won
RUB | ₽           | ruble, rouble, russian ruble, russian rouble
TRY | ₺           | turkish lira
ILS | ₪           | shekel, israeli shekel
VND | ₫           | vietnamese dong
NGN | ₦           | naira, nigerian naira
PHP | ₱           | philippine peso
THB | ฿           | baht, thai baht
UAH | ₴           | hryvnia, ukrainian hryvnia
CAD | C$ CA$      | canadian dollar
AUD | A$ AU$      | australian dollar
NZD | NZ$         | new zealand dollar
HKD | HK$         | hong kong dollar
SGD | S$ SG$      | singapore dollar
TWD | NT$         | taiwan dollar, new taiwan dollar
BRL | R$          | brazilian real, brazilian reais
MXN | MX$         | mexican peso
CHF |             | swiss franc
SEK |             | swedish krona, swedish kronor
NOK |             | norwegian krone, norwegian kroner
DKK |             | danish krone, danish kroner
PLN |             | zloty, polish zloty
ZAR |             | south african rand
AED |             | uae dirham
SAR |             | saudi riyal
IDR |             | rupiah, indonesian rupiah
MYR |             | ringgit, malaysian ringgit"""
CURRENCIES = {currency.code: currency for currency in map(_currency, _TABLE.splitlines())}
# Lower-case names, with and without a plural s.
CURRENCY_BY_NAME = {
    name + plural: currency
    for currency in CURRENCIES.values()
    for name in currency.names
    for plural in ("", "s")
}
CURRENCY_BY_SIGN = {sign: currency for currency in CURRENCIES.values() for sign in currency.signs}
# The signs of one character, and a pattern for any of them.
CURRENCY_SIGNS = "".join(sign for sign in CURRENCY_BY_SIGN if len(sign) == 1)
CURRENCY_SIGN = f"[{CURRENCY_SIGNS}]"
# A pattern for any sign or code, as it stands ahead of an amount.
CURRENCY_MARK = "(?:{})".format(
    "|".join(
        mark.replace("$", r"\$").replace(".", r"\.")
        for mark in sorted([*CURRENCY_BY_SIGN, *CURRENCIES], key=len, reverse=True)
    )
)

# Currencies that are only told apart from the others. No step rewrites them.
OTHER_SIGNS = "֏؋৳៛₡₢₣₤₥₧₨₭₮₲₵₸₼₾₿"
OTHER_CODES = (
    *("ARS", "BDT", "BGN", "BHD", "BTC", "CLP", "COP", "CZK", "EGP", "GHS", "HUF", "IQD", "IRR"),
    *("ISK", "JOD", "KES", "KWD", "KZT", "LKR", "MAD", "NPR", "OMR", "PKR", "QAR", "RON", "RSD"),
)
# Short names, some of which several countries share, with the codes that each may mean.
SHARED_NAMES = {
    "peso": ("MXN", "PHP", "ARS", "CLP", "COP"),
    "franc": ("CHF",),
    "kr": ("SEK", "NOK", "DKK", "ISK"),
    "krona": ("SEK", "ISK"),
    "kronor": ("SEK",),
    "krone": ("NOK", "DKK"),
    "kroner": ("NOK", "DKK"),
    "dinar": ("BHD", "IQD", "JOD", "KWD", "RSD"),
    "dirham": ("AED", "MAD"),
    "riyal": ("SAR", "QAR"),
    "lira": ("TRY",),
    "rand": ("ZAR",),
    "reais": ("BRL",),
    "zł": ("PLN",),
    "kč": ("CZK",),
    "won": ("KRW",),
}


def is_same_currency(first: str, second: str) -> bool:
    """Whether two codes, or shared names, may mean one currency."""
    return not {first, *SHARED_NAMES.get(first, ())}.isdisjoint(
        {second, *SHARED_NAMES.get(second, ())}
    )
