"""The computer's play. It is given one side's view, and answers with the commands that a person would type."""
