"""What an attack does to its target: To Kill, the IFT and Close Combat."""
