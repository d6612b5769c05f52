"""The commands that concern the table rather than the rules: games, seats, questions and files."""
