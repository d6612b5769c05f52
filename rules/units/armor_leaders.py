"""The grades of armor leader (D3.4)."""

INEXPERIENCED = "6+1"  # An Inexperienced crew is treated as having such a leader (D3.45).
GRADES = ("8-1", "9-1", "9-2", "10-2", INEXPERIENCED)


def morale_of(grade: str) -> int:
    return int(grade[:-2])


def leadership_of(grade: str) -> int:
    return int(grade[-2:])
