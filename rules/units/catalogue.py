"""Finding a vehicle type by name."""

from collections.abc import Iterable, Sequence

from rules.core.refusal import Refused, unknown
from rules.core.text import code, fold, quoted, series
from rules.units.figures import VehicleType

Catalogue = Sequence[VehicleType]


def types_called(word: str, catalogue: Iterable[VehicleType], nation: str | None = None) -> list[VehicleType]:
    """The best matches: the wanted nation beats another, and then a name beats an alias."""
    folded = fold(word)
    found = [type for type in catalogue if folded in type.folded_names]
    found = [type for type in found if type.given.get("nation") == nation] or found
    return [type for type in found if type.folded_names[0] == folded][:1] or found


def find_type(word: str, catalogue: Catalogue, nation: str | None = None, also: Sequence[str] = ()) -> VehicleType:
    """The one type of that name. `also` are other words to suggest in its place."""
    found = types_called(word, catalogue, nation)
    if len(found) == 1:
        return found[0]
    if len(found) > 1:
        raise Refused(f"{quoted(word)} could be the {series((type.name for type in found), 'or')}. Which?")
    names = [*also, *(name for type in catalogue for name in type.names)]
    raise unknown("type", word, names, f"Make your own with {code('define')}, or {code('import')} a listing.")
