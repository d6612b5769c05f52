"""The hex grid, in exact integers. x counts columns; y counts half hexes downwards."""

Point = tuple[int, int]

# Clockwise from north. Hexspine n lies between the neighbours n and n + 1.
STEPS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
HEXSPINES = ("ne", "e", "se", "sw", "w", "nw")
# With x tripled, every vertex is a whole number. Corner n ends hexside n, and hexspine n starts there.
CORNERS = ((1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1))


def distance(a: Point, b: Point) -> int:
    dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
    return dx + max(0, (dy - dx) // 2)


def around(centre: Point) -> list[Point]:
    return [(centre[0] + dx, centre[1] + dy) for dx, dy in STEPS]


def ahead(centre: Point, hexspine: int) -> list[Point]:
    """The two hexes that name a facing (D2.11)."""
    ring = around(centre)
    return sorted([ring[hexspine], ring[(hexspine + 1) % 6]])


def touches_hexside(start: Point, end: Point, centre: Point, across: Point) -> bool:
    """Whether the line between two hex centres meets the side that two hexes share, vertices included."""
    side = around(centre).index(across)
    a, b = (3 * start[0], start[1]), (3 * end[0], end[1])
    c, d = ((3 * centre[0] + dx, centre[1] + dy) for dx, dy in (CORNERS[side - 1], CORNERS[side]))
    if _turn(a, b, c) == _turn(a, b, d) == 0:
        return min(a, b) <= c <= max(a, b)
    return _turn(a, b, c) * _turn(a, b, d) <= 0 and _turn(c, d, a) * _turn(c, d, b) <= 0


def touches_hex(start: Point, end: Point, centre: Point) -> bool:
    return any(touches_hexside(start, end, centre, across) for across in around(centre))


def _turn(a: Point, b: Point, c: Point) -> int:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
