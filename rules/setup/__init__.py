"""What the players tell the referee: counters, types, markers and ground."""
