"""A dictionary that stays small."""

from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Recent(Generic[K, V]):
    """Beyond `size`, it forgets what was used longest ago, unless that `must_stay`."""

    def __init__(self, size: int, must_stay: Callable[[V], bool] = lambda _value: False) -> None:
        self._items: OrderedDict[K, V] = OrderedDict()
        self._size, self._must_stay = size, must_stay

    def get(self, key: K) -> V | None:
        if key in self._items:
            self._items.move_to_end(key)
        return self._items.get(key)

    def put(self, key: K, value: V) -> V:
        self._items[key] = value
        for old in list(self._items)[: -self._size]:
            if not self._must_stay(self._items[old]):
                del self._items[old]
        return value

    def drop(self, key: K) -> None:
        self._items.pop(key, None)
