"""The line from a firer to a target: arcs, range, Acquisition and the To Hit Cases."""
