"""What the position holds of fires, beside its terrain Blazes."""

from msgspec import Struct


class Fires(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass
