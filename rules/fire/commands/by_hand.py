"""What `fire` answers when it is asked for a way of firing that the players must settle themselves."""

from rules.core.refusal import not_built
from rules.core.text import code

# Each goes by the start of the word that a player would try.
WAYS_OF_FIRING = {
    "bore": not_built("Bore Sighting", f"Give {code('drm:-2')}, less any Acquisition that I count.", "C6.4"),
    "spot": not_built("spotted fire", f"Fire that shot by {code('ruling')}, with {code('drm:2')}.", "C9.3"),
}
