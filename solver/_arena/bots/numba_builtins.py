"""Built-ins that bots reach for and Numba lacks: `key` for min and max, any, all, a stable sort."""

import operator
from collections.abc import Callable
from typing import Any

from numba import types
from numba.core.cgutils import is_nonelike
from numba.cpython.listobj import ol_list_sort
from numba.extending import overload, overload_method


def _with_key(builtin: Callable[..., object], beats: Callable[[Any, Any], bool]) -> None:
    def first_best(items: Any, key: Any) -> Any:
        if len(items) == 0:
            raise ValueError("there is nothing to choose from")
        best = items[0]
        best_key = key(best)
        for index in range(1, len(items)):
            item_key = key(items[index])
            if beats(item_key, best_key):
                best, best_key = items[index], item_key
        return best

    # Tried before Numba's own, which in older releases fail an assertion on any keyword.
    @overload(builtin, strict=False, target="cpu")
    def choose(items: Any, key: Any) -> Any:
        fits = isinstance(items, types.IterableType) and isinstance(key, types.Callable)
        return first_best if fits else None


def _until(builtin: Callable[..., bool], decisive: bool) -> None:
    def scan(items: Any) -> bool:
        for item in items:
            if bool(item) == decisive:
                return decisive
        return not decisive

    @overload(builtin, strict=False)
    def choose(items: Any) -> Any:
        return scan if isinstance(items, types.IterableType) else None


@overload_method(types.List, "sort", strict=False, target="cpu")
def _sort(lst: Any, key: Any = None, reverse: Any = False) -> Any:
    """Numba's quicksort, which `sorted` calls too, mixes up items that have equal keys."""
    numbas_own = ol_list_sort(lst, key, reverse)  # which checks the arguments

    def stable(lst: Any, key: Any = None, reverse: Any = False) -> None:
        source = [(key(item), item) for item in lst]
        target, size, run = source.copy(), len(source), 1
        while run < size:  # merge neighbouring runs, each twice as long as in the last pass
            for first in range(0, size, 2 * run):
                middle, end = min(first + run, size), min(first + 2 * run, size)
                left, right = first, middle
                for place in range(first, end):
                    from_right = right < end
                    if from_right and left < middle:
                        early, late = source[left][0], source[right][0]
                        from_right = early < late if reverse else late < early
                    target[place] = source[right if from_right else left]
                    left, right = left + (not from_right), right + from_right
            source, target, run = target, source, 2 * run
        for place in range(size):
            lst[place] = source[place][1]

    return numbas_own if is_nonelike(key) else stable


_with_key(min, operator.lt)
_with_key(max, operator.gt)
_until(any, True)
_until(all, False)
