"""Rule D10, Wrecks."""
