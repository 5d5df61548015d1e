"""The JavaScript module's answers: those of the commands with `--json`."""

import json
from time import perf_counter

from pisti_fast import InputError
from pisti_fast._base.arguments import read_choice
from pisti_fast._base.language import LANGUAGES, translated
from pisti_fast._reading.files import parse_position
from solver._bench import workloads
from solver._runtime.version import VERSION
from solver._service.requests import ANALYSE, HINT, SOLVE, checked_keys, overridden

_OPERATIONS = {operation.name: operation for operation in (HINT, ANALYSE, SOLVE)}
_BENCH_SECONDS = 1


def answer(text: str) -> str:
    """`position` and `options` are each the text of a position file, and the second overrides."""
    asked = json.loads(text)
    operation = _OPERATIONS[asked["command"]]
    try:
        language = read_choice("language", asked["language"], LANGUAGES)
        position, options = (
            checked_keys(parse_position(asked[part].encode(errors="replace")), operation.keys)
            for part in ("position", "options")
        )
        found = operation.answer(overridden(position, options), None)
        return json.dumps(translated(found, language))
    except InputError as error:
        return json.dumps({"error": str(error), "code": error.code, "field": error.field})


def bench(_nothing: str) -> str:
    """A few of the fields of `pisti bench`."""
    found = {"signature": workloads.signature(), "expert_signature": workloads.expert_signature()}
    search = workloads.WORKLOADS["expert_iterations_per_s"]()
    search()  # to warm up
    started, iterations = perf_counter(), 0
    while (seconds := perf_counter() - started) < _BENCH_SECONDS:
        iterations += search()
    rate = round(iterations / seconds)
    return json.dumps({"version": VERSION, **found, "expert_iterations_per_s": rate})
