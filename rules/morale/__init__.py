"""What fire does to people: morale and task checks, casualties, and shock."""
