"""The game itself. Pure: no Discord, database, clock or randomness; dice are passed in."""
