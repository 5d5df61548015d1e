"""The folder `stored` stands for a user's own. Never edit it: add to it for new versions."""

import json
import shutil
from pathlib import Path

import click
import pytest

from pisti_fast._records.format import match_text, read_match
from tests.cli.running import pisti

STORED = Path(__file__).with_name("stored")


@pytest.fixture
def folder():
    return shutil.copytree(STORED, click.get_app_dir("pisti"), dirs_exist_ok=True)


@pytest.mark.parametrize("name", ["play-v4.json", "table-v4.json"])
def test_a_match_is_written_as_it_was_read(name):
    keys = json.loads((STORED / name).read_text())
    assert json.loads(match_text(read_match(keys))) == keys


def test_kept_reviews_and_counting_are_read_and_not_made_again(folder):
    found = pisti("progress", "--json").json
    assert (found["rounds"], found["unrated"], found["rating"]["choices"]) == (1, 1, 7)
    assert found["counting"] == {
        "drill": {"level": 1, "right": 0, "asked": 3},
        "play": {"right": 1, "asked": 3, "miscounted": 1},
    }
    for file in STORED.iterdir():
        assert Path(folder, file.name).read_bytes() == file.read_bytes()


@pytest.mark.usefixtures("folder")
def test_people_keep_their_names_and_what_was_seen():
    people = pisti("people", "--json").json["people"]
    assert {each["name"]: each["choices"] for each in people} == {"Işıl": 9, "İlker": 9, "Ayşe": 9}
