"""A Close Combat attack or withdrawal that has been declared, and waits for the CCPh to end."""

from msgspec import Struct


class Declaration(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass
