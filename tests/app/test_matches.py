"""Keeping matches."""

import base64
import os

import pytest

import solver
from pisti_fast._records.format import match_text
from tests.app.client import Tab
from tests.cli.running import ROOT
from tests.reviews.evenings import evening

FRIDAY = match_text(evening(1)).encode()


@pytest.fixture
def tab(tmp_path):
    (tmp_path / "secret.json").write_bytes(FRIDAY)
    return Tab(store=solver.FileStore(tmp_path / "own")).keep(evening(1))


def files(tmp_path):
    return {file.name: file.read_bytes() for file in (tmp_path / "own").iterdir()}


def upload(tab, name, data):
    return tab.go("/matches").post({"upload": base64.b64encode(data).decode(), "filename": name})


def test_a_match_is_resumed_renamed_and_exported(tab, tmp_path):
    assert tab.reload().tap("#resume").reply["screen"] == "table"
    tab.go("/matches").tap("#list", "a").tap("name=rename", name=" Cuma akşamı #2 %41 ")
    assert files(tmp_path) == {"Cuma akşamı #2 %41.json": FRIDAY}
    download = tab.reload().tap("name=export").reply["download"]
    assert (download["name"], base64.b64decode(download["base64"])) == (*files(tmp_path), FRIDAY)


@pytest.mark.parametrize(
    "name", ["", "../secret", "a/b", "a\\b", ".hidden", "DRILLS", "nul", "x" * 61, "a\0", "other"]
)
def test_a_bad_name_is_refused_and_nothing_moves(name, tab, tmp_path):
    before = files(tab.keep(evening(2), "other.json") and tmp_path)
    assert tab.go("/matches/friday.json").tap("name=rename", name=name).text("#file", ".refusal")
    assert files(tmp_path) == before


def test_a_deletion_has_a_way_back_now_and_later(tab, tmp_path):
    tab.go("/matches/friday.json").tap("name=delete")
    assert not tab.page.all("#list", "a")
    assert files(tab.tap("#notice", "button") and tmp_path) == {"friday.json": FRIDAY}
    tab.go("/matches/friday.json").tap("name=delete").keep(evening(2))
    Tab(store=tab.store).go("/matches").tap("#deleted", "name=restore")
    assert files(tmp_path).keys() == {"friday.json", "friday-2.json"}
    assert files(tmp_path)["friday-2.json"] == FRIDAY


def test_erasing_takes_a_second_tap_and_only_a_deleted_match(tab, tmp_path):
    assert tab.go("/matches").post({"erase": "friday.json"}).text(".refusal")
    tab.go("/matches/friday.json").tap("name=delete").tap("#deleted", "a")
    assert [*files(tmp_path).values()] == [FRIDAY]
    assert files(tab.tap("name=erase") and tmp_path) == {}


@pytest.mark.parametrize("part", ["match", "matches", "review", "drill/match"])
@pytest.mark.parametrize("name", ["..%2Fsecret.json", "%2E%2E", "drills.json", "a%00b", "{folder}"])
def test_no_path_leaves_the_folder(part, name, tab, tmp_path):
    (tmp_path / "own" / "drills.json").write_text("")
    name = name.format(folder=str(tmp_path / "secret.json").replace("/", "%2F"))
    for fields in ({}, {"export": ""}, {"delete": ""}):
        assert "no such match" in tab.post(fields, f"/{part}/{name}").text("#notice")
    assert (tmp_path / "secret.json").read_bytes() == FRIDAY


def test_an_import_writes_over_nothing_and_adds_no_twin(tab, tmp_path):
    other = match_text(evening(2)).encode("utf-16")
    assert upload(tab, "friday.json", other).address == "/matches/friday-2.json"
    assert upload(tab, "copy.json", FRIDAY).address == "/matches/friday.json"
    assert (
        upload(tab, "../../drills.json", match_text(evening(3)).encode()).reply["screen"] == "match"
    )
    assert files(tmp_path).keys() == {"friday.json", "friday-2.json", "match.json"}


@pytest.mark.parametrize(
    ("data", "said"),
    [(b"", "empty"), (FRIDAY[:-9], "JSON"), (b"{}", "match"), (b" " * 2**20 + FRIDAY, "1 MiB")],
    ids=["empty", "cut", "other", "large"],
)
def test_a_file_that_is_no_match_is_refused_beside_the_button(data, said, tab, tmp_path):
    assert said in upload(tab, "x.json", data).text("#dock", "#notice")
    assert files(tmp_path) == {"friday.json": FRIDAY}


@pytest.mark.parametrize(
    "file",
    ["play-teams.json", "table-joined.json", "0.2.0/play-from.json", "0.2.0/table-three.json"],
)
def test_a_released_match_is_imported_opened_and_reviewed(file):
    tab = upload(Tab(), "old.json", (ROOT / "tests/released/stored" / file).read_bytes())
    assert tab.tap("#resume").reply["screen"] in ("play", "table")
    assert tab.go("/review/old.json").page.all(".sheet")


def test_a_damaged_file_is_listed_with_its_fault(tab, tmp_path):
    (tmp_path / "own" / "bad.json").write_text("{")
    assert "JSON" in tab.go("/matches").tap("#list", "a", text="does not open").text("#sheet")
    assert tab.go("/").page.all("#resume")


@pytest.mark.skipif(os.name != "posix", reason="other systems have no such names")
@pytest.mark.parametrize("name", ['<img src=x onerror="alert(1)">', os.fsdecode(b"\xff'?&")])
def test_any_name_stays_text(name, tab):
    tab.keep(evening(2), f"{name}.json").go("/").tap("#resume").tap("header", "a", text="")
    tab.go("/matches").tap("#list", "a").tap("#review").tap(".sheet", "a")
    tab.go("/matches").tap("#list", "a").tap("name=delete").tap("name=restore")
    assert not any("<img" in reply["html"] for reply in tab.replies)
    assert "is back" in tab.text("#notice")
