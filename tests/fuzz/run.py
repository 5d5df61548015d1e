"""Fuzz a reader with atheris: python -m tests.fuzz.run TARGET [libFuzzer's options]

TARGET is one of those in targets.py. The corpus and any finding go to build/fuzz/TARGET/.
Turn each finding into a test beside those of the code at fault.
"""

import random
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["pisti_fast", "solver"]):
    import pisti_fast._cards.notation  # noqa: F401  (else it is imported too late to be instrumented)
    import solver._service.batch.output
    import solver.cli.commands.solve  # noqa: F401
    from tests.fuzz.seeds import reshaped, seeds
    from tests.fuzz.targets import TARGETS


def mutate(data, max_size, seed):
    rng = random.Random(seed)
    changed = reshaped(data, rng) if rng.random() < 0.6 else data
    return changed[:max_size] if changed != data else atheris.Mutate(data, max_size)


def main():
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(__doc__)
    name, *options = sys.argv[1:]
    corpus = Path("build", "fuzz", name, "corpus")
    corpus.mkdir(parents=True, exist_ok=True)
    for number, data in enumerate(seeds(name)):
        (corpus / f"seed-{number}").write_bytes(data)
    defaults = [
        f"-artifact_prefix={corpus.parent}/",
        "-timeout=10",
        "-rss_limit_mb=1024",
        "-print_final_stats=1",
    ]
    atheris.Setup(
        [sys.argv[0], *defaults, *options, str(corpus)], TARGETS[name], custom_mutator=mutate
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main()
