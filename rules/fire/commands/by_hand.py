"""What `fire` answers when it is asked for a way of firing that the players must settle themselves."""

from rules.core.refusal import impossible, not_built
from rules.core.text import code

REAR_MG = not_built(
    "a rear MG",
    f"It fires to the rear, with a Normal Range of 8. Roll its attack with {code('ift')}.",
    "D1.81",
    "D1.82",
)

# Each goes by the start of the word that a player would try.
WAYS_OF_FIRING = {
    "bore": impossible(f"A hex is Bore Sighted in set-up, like {code('boresight gun K6')}. I then count it.", "C6.4"),
    "mol": not_built("Molotov Cocktails", f"{code('roll')} the MOL Check, and attack with {code('ift')}.", "A22.6"),
    "rmg": REAR_MG,
    "set": not_built("a Set DC", f"{code('roll')} to set it, and later attack with {code('ift')} on 36 FP.", "A23.7"),
    "kindl": not_built("Kindling", f"{code('roll')} for it, and report a Flame with {code('blaze')}.", "B25.11"),
    "pfk": not_built("the PFk", f"{code('roll')} for it, and report a hit with {code('tokill')}.", "C13.3"),
    "breach": not_built("Breaches", "Judge the DC's DR against the hexside yourselves.", "B23.711"),
}
