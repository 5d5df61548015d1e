"""Exporting everything, and importing it."""

import base64
import io
import json
import zipfile

import pytest

from pisti_fast._records.format import match_text
from solver._app import archive
from tests.app.client import Tab
from tests.app.test_matches import FRIDAY, upload
from tests.cli.running import ROOT
from tests.reviews.evenings import evening

DRILLS = (ROOT / "tests/released/stored/0.2.0/drills.json").read_bytes()


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as written:
        for name, held in files.items():
            written.writestr(name, held)
    return data.getvalue()


def test_everything_moves_to_another_device_and_a_second_import_adds_nothing():
    old = Tab().keep(evening(1), "Cuma akşamı.json").keep(evening(2), "a.json")
    old.store.write("drills.json", DRILLS, None)
    held = dict(old.store.files)
    old.keep(evening(3), ".deleted.gone.json")
    download = old.go("/matches").tap("name=export").reply["download"]
    new = Tab()
    for _time in range(2):
        upload(new, download["name"], base64.b64decode(download["base64"]))
        assert new.text("#notice") == "Matches imported: 2. The drills are imported."
        assert [*new.store.files] == [*held]
        assert [*map(json.loads, new.store.files.values())] == [*map(json.loads, held.values())]


def test_imported_drills_join_those_that_are_here():
    drills, tab = json.loads(DRILLS), Tab()
    first, *others = drills["drills"]
    ours = drills | {"drills": [first | {"streak": 3}]}
    tab.store.write("drills.json", json.dumps(ours).encode(), None)
    upload(tab, "drills (1).json", DRILLS)
    assert json.loads(tab.store.files["drills.json"])["drills"] == [*ours["drills"], *others]


def test_a_zip_made_by_hand_gives_its_matches_and_names_the_rest():
    other, tab = match_text(evening(2)).encode(), Tab().keep(evening(1))
    files = {"pisti/friday.JSON": other, "__MACOSX/pisti/._friday.json": b"\0", "pisti/": b""}
    files |= {"../bad.json": b"{", "notes.txt": b"", "big.json": b" " * 2**21 + FRIDAY}
    said = upload(tab, "x.zip", zipped(files)).text(".refusal")
    assert said.startswith('Matches imported: 1. Files left out: 2. "bad.json": ')
    assert tab.store.files == {"friday.json": FRIDAY, "friday-2.json": other}


@pytest.mark.parametrize("limit", ["MOST_ZIP_BYTES", "MOST_FILES", "MOST_UNZIPPED_BYTES"])
def test_a_zip_past_a_limit_is_refused_whole(limit, monkeypatch):
    monkeypatch.setattr(archive, limit, 1)
    tab = upload(Tab(), "x.zip", zipped({"a.json": FRIDAY, "b.json": FRIDAY}))
    assert (tab.text(".refusal")[:14], tab.store.files) == ("A zip may have", {})


def test_a_damaged_zip_is_refused():
    whole = zipped({"a.json": FRIDAY})
    for data in (whole[:-30], whole[:60] + bytes(20) + whole[80:]):
        assert "damaged" in upload(Tab(), "x.zip", data).text(".refusal")
