"""A line of values, with marks on it. Places are in percent of the width and the height."""

import math
from collections.abc import Sequence
from typing import NamedTuple

_LEAST_SPAN = 5  # points, either side of level
_ROOM = 40  # from the middle to the furthest value, which leaves room for a mark


class Mark(NamedTuple):
    at: float  # in plays
    grade: str  # empty for a place that a tap leads to, but that is not drawn
    link: str


class Graph(NamedTuple):
    line: str  # the points of a polyline
    area: str  # of the polygon between it and level
    top: int  # the value at `_ROOM` above the middle
    marks: Sequence[tuple[float, float, Mark]]
    rules: Sequence[float]  # upright lines, between deals or rounds
    length: int

    def x(self, at: float) -> float:
        return round(100 * at / self.length, 2)


def graph_of(
    values: Sequence[tuple[int, float]], marks: Sequence[Mark], length: int, every: int
) -> Graph | None:
    """`values` are by play, in order. There is an upright line after `every` plays."""
    if len(values) < 2:
        return None
    top = _LEAST_SPAN * math.ceil(max(1, *(abs(value) for _at, value in values)) / _LEAST_SPAN)
    blank = Graph("", "", top, (), (), length)

    def y(value: float) -> float:
        return round(50 - _ROOM * value / top, 1)

    def height_at(at: float) -> float:
        return y(min(values, key=lambda point: abs(point[0] - at))[1])

    line = " ".join(f"{blank.x(at)},{y(value)}" for at, value in values)
    return blank._replace(
        line=line,
        area=f"{blank.x(values[0][0])},50 {line} {blank.x(values[-1][0])},50",
        marks=[(blank.x(mark.at), height_at(mark.at), mark) for mark in marks],
        rules=[blank.x(at) for at in range(every, length, every)],
    )
