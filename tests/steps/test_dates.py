"""Dates as Babel writes them, in every locale that it has, are read back."""

import unicodedata
from datetime import date

import pytest
from babel import Locale
from babel.dates import format_date
from babel.localedata import locale_identifiers

from normeval.steps.values.dates import Dates, month_key, month_names, month_spellings

DAYS = [date(1987, month, 13 + month) for month in range(1, 13)] + [date(2004, 3, 5)]


def distinct_locales():
    """One locale for each set of names and formats, as most regions share their language's."""
    by_data = {}
    for name in sorted(locale_identifiers()):
        locale = Locale.parse(name)
        written = [
            format_date(day, length, locale) for day in DAYS for length in ("long", "medium")
        ]
        by_data.setdefault(tuple(written), name)
    return list(by_data.values())


def misread_dates(name):
    step = Dates(locale=name)
    expected = [step(day.isoformat()) for day in DAYS]
    assert len(set(expected)) == len(DAYS)
    for day, canonical in zip(DAYS, expected, strict=True):
        for length in ("long", "medium"):
            written = format_date(day, length, name)
            for text in (written, unicodedata.normalize("NFKC", written)):
                read = step(text).strip(" .\u200f")
                # 5/3/2004 has two readings, and 14 01 1987 may be no date at all.
                is_unsure = day.day <= 12 or text.replace(" ", "").isdigit()
                is_left = is_unsure and step(text) == text and not any(map(str.isalpha, text))
                if read != canonical.strip(" .") and not is_left:
                    yield name, text, read


def test_a_date_survives_the_round_trip_in_every_locale():
    locales = distinct_locales()
    assert len(locales) > 200
    assert [miss for name in locales for miss in misread_dates(name)] == []


@pytest.mark.parametrize(
    ("locale", "text", "expected"),
    [
        ("ar_SY", "18 تشرين الأول 1987", "18 تشرين الأول 1987"),
        ("ar_SY", "18 كانون الأول، 1987", "18 كانون الأول 1987"),
        ("zh", "他生于1987年12月18日。", "他生于 18 十二月 1987。"),
        ("zh", "1987年12月", "十二月 1987"),
        ("zh", "1987年13月1日", "1987年13月1日"),
        ("ko", "1950년6월25일에", "25 6월 1950 에"),
        ("ru", "18 ДЕКАБРЯ 1987 года", "18 декабря 1987 года"),
        ("tr", "19 MAYIS 1919", "19 Mayıs 1919"),
        ("hu", "1987. december 18.", "18 december 1987"),
    ],
)
def test_dates_as_people_write_them(locale, text, expected):
    assert Dates(locale=locale)(text) == expected


def test_english_months_are_those_of_babel():
    assert month_names("en") == month_names("en_US")
    ours, babels = (
        {month_key(name): number for name, number in month_spellings(locale).items()}
        for locale in ("en", "en_US")
    )
    assert ours == babels
