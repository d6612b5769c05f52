from rules.units.columns import MAX_NAME, read_type
from rules.units.vehicle_type import VehicleType
from storage.readers.vehicles.adoption import adopt
from storage.readers.vehicles.listing import Listing


def type(name: str, nation: str = "british", **figures: str) -> VehicleType:
    return read_type(name, {"nation": nation, **figures})


def test_a_known_vehicle_keeps_its_figures_and_differences_are_told() -> None:
    ours = [type("Badger", weight="20", aka="Brock"), type("Vole")]
    adoption = adopt(Listing((type("BROCK", weight="21"), type("Vole Mk I", aka="vole"), type("Mole"))), ours)
    assert adoption.added == (type("Mole"),)
    assert [known.name for known in adoption.known] == ["Badger", "Vole"]
    assert adoption.differences == ("The Badger keeps its weight 20 (the file has 21).",)


def test_order_and_later_years_are_no_difference() -> None:
    ours = [type("Badger", ammo="smoke8 apcr5@1942 apcr4@1943")]
    assert not adopt(Listing((type("Badger", ammo="apcr5@1942 smoke8"),)), ours).differences
    assert adopt(Listing((type("Badger", ammo="smoke8"),)), ours).differences


def test_armor_factors_in_another_order_are_a_difference() -> None:
    assert adopt(Listing((type("Badger", hull_af="8/8/3"),)), [type("Badger", hull_af="8/3/3")]).differences


def test_a_known_type_gains_only_what_it_lacks() -> None:
    listing = Listing((type("Badger", weight="21", hull_af="6/4", no_ap=""),), absent=("no_ap",))
    ours = [type("Badger", weight="20")]
    (filled,) = adopt(listing, ours).filled
    assert filled == type("Badger", weight="20", hull_af="6/4")
    assert not adopt(listing, [filled]).filled
    assert not adopt(listing, ours, shipped=ours).filled


def test_depletion_numbers_that_were_to_be_asked_for_are_filled_in() -> None:
    listing = Listing((type("Badger", ammo="apcr5@1942 apcr4@1943 smoke8"),))
    (filled,) = adopt(listing, [type("Badger", ammo="apcr5@1942 apcr?@1943..")]).filled
    assert filled == type("Badger", ammo="apcr5@1942 apcr4@1943")
    assert not adopt(listing, [type("Badger", ammo="apcr6@1942 apcr?@1943..")]).filled


def test_a_gun_is_not_the_vehicle_of_the_same_name() -> None:
    adoption = adopt(Listing((type("Badger", gun_type="AT"),)), [type("Badger", weight="20")])
    assert ([new.name for new in adoption.added], adoption.filled) == (["Badger (British)"], ())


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
