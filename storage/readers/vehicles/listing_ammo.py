"""Special ammunition as VASL's listings write it, such as `A5^2/4^3` for APCR 5 in 1942 and 4 in 1943."""

import re
from collections.abc import Iterable

from storage.readers.vehicles.listing_row import Unreadable, matched

AMMO_LETTERS = {
    **{"H": "heat", "A": "apcr", "D": "apds", "C": "canister", "HE": "he", "AP": "ap", "WP": "wp"},
    **{"": "smoke", "s": "smoke", "S": "smoke"},
}
MONTH_LETTERS = {"F": 2, "M": 3, "J": 6, "A": 8, "S": 9, "N": 11}

# These are the APCR Depletion Numbers of C8.12, by year.
_APCR_COURSES = (
    ("german", ("50L",), {1941: 5, 1942: 6, 1943: 5, 1944: 4}),
    ("german", ("37L", "47L", "50", "88L"), {1941: 4, 1942: 5, 1943: 4, 1944: 3}),
    ("german", ("75L", "76L"), {1942: 5, 1943: 4, 1944: 3}),
    ("russian", ("45L", "45LL", "76L", "76LL"), {1942: 4, 1943: 5, 1944: 6, 1945: 7}),
    ("russian", ("57LL", "85L"), {1943: 4, 1944: 5, 1945: 6}),
    ("american", ("76L",), {1944: 4, 1945: 5}),
)


def rounds_in(item: str) -> list[str]:
    """One type of ammunition, as an entry of our `ammo` figure for each of its dates.

    A number that the listing leaves to a note becomes `?`. Whatever is only for the Pacific is left out.
    """
    reach = "".join(re.findall(r"\[[0-9]+\]", item)[:1])
    item = re.sub(r"\^E|\[[0-9]+\]| ", "", item)
    if re.fullmatch(r"(HE|(IR|s[DMNP][0-9]+)(\^.*)?)?", item):  # We keep no number for these.
        return []
    letters, numbers = matched(r"([A-Z]{1,2}|s?)([0-9^].*|)", item).groups()
    if letters not in AMMO_LETTERS:
        raise Unreadable
    kind, entries = AMMO_LETTERS[letters], []
    for number, _, mark in (each.partition("^") for each in numbers.split("/")):
        if mark.endswith("P"):
            continue
        unlimited = kind in ("he", "ap") and mark and not number
        try:
            entries.append(f"{kind}{'' if unlimited else matched('[0-9]{1,2}', number)[0]}{reach}{dates_of(mark)}")
        except Unreadable:
            entries.append(f"{kind}?{reach}")
    return entries


def pacific_rounds(items: Iterable[str]) -> list[str]:
    """A note for each of these types of ammunition that is only for the Pacific."""
    found = (re.fullmatch(r"([A-Z]{1,2}|s?)([0-9]+)\^.*P", item.strip()) for item in items)
    return [
        f"{AMMO_LETTERS[each[1]]}{each[2]} in the Pacific only" for each in found if each and each[1] in AMMO_LETTERS
    ]


def later_years(last: str, nation: str | None, gun: str) -> list[str]:
    """What follows the last entry that a vehicle's row gives, for it often leaves the later years out."""
    if not (match := re.fullmatch(r"([a-z]+)([0-9]+)@.*(194[0-4])", last)):
        return []
    kind, number, year = match[1], int(match[2]), int(match[3])
    course = next((years for whose, guns, years in _APCR_COURSES if whose == nation and gun in guns), {})
    if kind != "apcr" or year not in course:
        return [f"{kind}?@{year + 1}.."]
    return [f"apcr{usual + number - course[year]}@{later}" for later, usual in course.items() if later > year]


def dates_of(mark: str) -> str:
    """The dates that a superscript stands for.

    `2` is 1942, `J4` June to December 1944, and `+` adds all later dates. `E`, for Europe, is no date.
    """
    if not mark:
        return ""
    month, digit, onwards = matched(f"([{''.join(MONTH_LETTERS)}]?)([0-5])([+]?)E?", mark).groups()
    year = f"194{digit}"
    if month:
        return f"@{MONTH_LETTERS[month]}/{year}..{'' if onwards else year}"
    return f"@{year}{'..' if onwards else ''}"
