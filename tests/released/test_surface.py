import pytest

from tests.released.common import HERE
from tests.released.surface import SECTIONS, facts

FIRST = (HERE / "surface-0.1.0.txt").read_text().splitlines()
# The breaks that were meant, by how their facts begin. CHANGELOG.md has each one's upgrade step.
WITHDRAWN = ("status Ctrl-C: 130", "training solver.policy.training")


@pytest.fixture(params=sorted(HERE.glob("surface-*.txt")), ids=lambda path: path.stem)
def snapshot(request):
    return request.param.read_text().splitlines()


def owner(line):
    """The section, and the callable or command, that a fact is about."""
    return tuple(line.partition(": ")[0].split()[:2])


@pytest.mark.parametrize("section", SECTIONS)
def test_nothing_goes_and_nothing_new_is_required(snapshot, section):
    if section == "openspiel":
        pytest.importorskip("pyspiel")
    then = {line for line in snapshot if line.startswith(f"{section} ")}
    now = set(facts(section))
    assert then or (section, snapshot) == ("sent-on-request", FIRST)
    owners = set(map(owner, then))
    gone = (line for line in then - now if not line.startswith(WITHDRAWN))
    broken = [f"gone: {line}" for line in gone if not line.endswith(": required")]
    broken += [
        f"new: {line}"
        for line in now - then
        if line.endswith(": required") and owner(line) in owners
    ]
    assert not broken, "\n".join(sorted(broken))


def test_a_program_is_sent_no_new_key(snapshot):
    """Released programs, `pisti hint --batch -` among them, refuse a key that they do not know."""
    sections = ("sent",) if snapshot == FIRST else ("sent", "sent-on-request")
    assert sorted({line for each in sections for line in facts(each)} - set(snapshot)) == []
