"""Version 1 of a network file, as version 2 has it.

Its policy is this one without the embeddings, so with those at 0 it plays just as it did. Its
value between deals was a table that misjudged rare endings, and the shipped value takes its place.
"""

from array import array
from itertools import islice

from solver._policy.network import SHAPE, VALUE_WORDS

ARCHITECTURE_1 = {
    "context": 48, "card": 32, "first": 48, "second": 16, "value_terms": 5, "value_cells": 1920,
    "lanes": 16, "feature_one": 64, "weight_one": 1024, "point": 256, "sorts": 8, "cues": 20,
    "words": 8896,
}  # fmt: skip


def words_from_version_1(numbers: list[int], shipped: bytes) -> bytes:
    if len(numbers) != ARCHITECTURE_1["words"]:
        raise ValueError("not the words of version 1")
    old, words = iter(numbers), array("i")

    def copy(rows: int, columns: int, new_rows: int, new_columns: int) -> None:
        for _ in range(rows):
            words.extend([*islice(old, columns), *[0] * (new_columns - columns)])
        words.extend([0] * (new_rows - rows) * new_columns)

    first, second = SHAPE["first"], SHAPE["second"]
    for _stage in range(2):
        copy(24, 48, (SHAPE["context"] + SHAPE["table_embedding"]) // 2, first)
        copy(16, 48, (SHAPE["card"] + SHAPE["card_embedding"]) // 2, first)
        copy(24, 16, first // 2, second)
        copy(2, 16, 2, second)
    copy(48, 48, 48, first)
    value = shipped[-4 * VALUE_WORDS :]
    return words.tobytes().ljust(len(shipped) - len(value), b"\0") + value
