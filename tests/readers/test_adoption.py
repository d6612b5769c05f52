from rules.units.columns import MAX_NAME, read_type
from rules.units.figures import VehicleType
from storage.readers.vehicles.adoption import adopt
from storage.readers.vehicles.listing import Listing


def type(name: str, nation: str = "british", **figures: str) -> VehicleType:
    return read_type(name, {"nation": nation, **figures})


def test_a_known_vehicle_keeps_its_figures_and_differences_are_told() -> None:
    ours = [type("Badger", weight="20", aka="Brock"), type("Vole")]
    adoption = adopt(Listing((type("BROCK", weight="21"), type("Vole Mk I", aka="vole"), type("Mole"))), ours)
    assert adoption.added == (type("Mole"),)
    assert adoption.known == ("Badger", "Vole")
    assert adoption.differences == ("The Badger keeps its weight 20 (the file has 21).",)


def test_order_and_later_years_are_no_difference() -> None:
    ours = [type("Badger", ammo="smoke8 apcr5@1942 apcr4@1943")]
    assert not adopt(Listing((type("Badger", ammo="apcr5@1942 smoke8"),)), ours).differences
    assert adopt(Listing((type("Badger", ammo="smoke8"),)), ours).differences


def test_a_clashing_name_is_told_apart_and_comes_in_once() -> None:
    long = "L" * MAX_NAME
    ours = [type("Badger", aka="Brock"), type("Badger (French)", "german"), type(long)]
    theirs = (type("Badger", "french"), type("Brock", "axis-minor"), type("Crew"), type(long, "un"))
    listing = Listing(theirs, {"Badger": ("mp",)})
    adoption = adopt(listing, ours)
    names = ["Badger (French 2)", "Brock (Axis Minor)", "Crew (British)", f"{long[5:]} (UN)"]
    assert [new.name for new in adoption.added] == names
    assert adoption.daggers == {"Badger (French 2)": ("mp",)}
    assert not adopt(listing, [*ours, *adoption.added]).added


def test_one_name_for_two_nations_in_one_file() -> None:
    added = adopt(Listing((type("Truck"), type("Truck", "french"))), []).added
    assert [new.name for new in added] == ["Truck", "Truck (French)"]


def test_namesakes_of_one_nation_are_different_vehicles() -> None:
    ours = [type("Badger ht", drive="halftrack", aka="Badger"), type("Vole", drive="truck")]
    theirs = (type("Badger LT", aka="Badger"), type("Vole MT", drive="tracked", aka="Vole"))
    assert adopt(Listing(theirs), ours).added == theirs
