"""Reviews and drills in the app, and the pages of `review --html`."""

import base64
import gzip
import json
import re

import pytest

import solver
from pisti_fast import Round, Rules
from tests.app.client import QUICK, Tab, parsed
from tests.cli.running import json_lines, pisti
from tests.reviews.evenings import evening, played_by, saved

FLAGS = [part for key, value in QUICK.items() for part in (f"--{key}", value)]
HOSTILE = "</script><img src=x onerror=alert(1)>"


def unpacked(text):
    lines, pages = json.loads(gzip.decompress(base64.b64decode(text))).values()
    return {step: "\n".join(lines[at] for at in page) for step, page in pages.items()}


class File:
    def __init__(self, folder, *args, text=None):
        self.path = folder / "page.html"
        if text is None:
            ran = pisti("review", *args, *FLAGS, "--html", self.path)
            assert ran.status == 0, ran.err
        self.text = text or self.path.read_text("utf-8")
        self.overview = parsed(
            re.search(r'(?s)<div id="app">(.*)</div>\n<div id="said"', self.text)[1]
        )
        packed = json.loads(re.search(r'application/json">(.*?)</script>', self.text)[1])
        self.rounds = {round: unpacked(text) for round, text in packed.items()}

    def __getitem__(self, link):
        round, step = link.lstrip("#").split("-")
        return parsed(self.rounds[round][step])


def hostile_file(folder):
    rounds = [played_by("casual", 1, n).position() | {"id": HOSTILE, "seat": 1} for n in (1, 2)]
    (folder / "log.jsonl").write_text(json_lines(rounds))
    return File(folder, folder / "log.jsonl")


@pytest.fixture(scope="module")
def friday(tmp_path_factory):
    folder = tmp_path_factory.mktemp("friday")
    return File(folder, saved(folder)), pisti(
        "review", folder / "friday.json", "--json", *FLAGS
    ).json


def own_faults(review):
    seats = {round["round"]: round["your_seat"] for round in review["rounds"]}
    return [p for p in review["plays"] if p["seat"] == seats[p["round"]] and p["grade"] != "fine"]


def place(play):
    return f"#{play['round']}-{play['number']}"


def test_a_file_is_small_and_whole(friday):
    file, _review = friday
    assert [len(steps) for steps in file.rounds.values()] == [49, 49, 49]
    assert len(file.text.encode()) < 40_000 * len(file.rounds)  # so 25 rounds are under 1 MB
    pages = "".join(page for steps in file.rounds.values() for page in steps.values())
    assert not re.search(r'https?:|\ssrc=|href="#/|<button[^>]* name=', file.text + pages)


def test_the_styles_suit_older_phones(friday):
    style = re.search("(?s)<style>(.*?)</style>", friday[0].text)[1]
    assert not re.search(r"light-dark\(|color-mix\(|:has\(|@container|@layer|&", style)
    for name in ("user-select", "appearance"):
        assert style.count(f"-webkit-{name}:") == len(re.findall(f"[;{{]{name}:", style)) > 0


def test_the_result_comes_first_and_then_the_faults_by_cost(tmp_path):
    match = saved(tmp_path, rounds=1, score=(0, 140))
    page = File(tmp_path, match).overview
    points = pisti("score", match, "--json").json["points"]
    assert page.text.startswith(f"Pişti review They win the match, {points[1]} to {points[0]}.")
    assert [each["id"] for each in page.all("main", ".panel")] == ["sheet-1", "graph-1", "worst"]


def test_the_faults_are_the_reviews_own_and_the_costliest_first(tmp_path):
    match = saved(tmp_path, name="random")
    file, review = File(tmp_path, match), pisti("review", match, "--json", *FLAGS).json
    faults = {place(play): play for play in own_faults(review)}
    links = [link["href"] for link in file.overview.all("#worst", ".fault")]
    assert sorted(links) == sorted(faults) != []
    order = [("blunder", "mistake", "doubtful").index(faults[link]["grade"]) for link in links]
    assert order == sorted(order)


def test_next_and_previous_mistake_pass_over_doubtful_plays(tmp_path):
    match = saved(tmp_path, name="random")
    file, review = (
        File(tmp_path, match, "--mine"),
        pisti("review", match, "--mine", "--json", *FLAGS),
    )
    errors = [place(play) for play in own_faults(review.json) if play["grade"] != "doubtful"]
    assert len(errors) > 2
    for button, link, wanted in (
        ("#next-error", "#1-1", errors),
        ("#previous-error", "#3-end", errors[::-1]),
    ):
        reached = []
        while link := file[link].all(button)[0]["href"]:
            reached.append(link)
        assert reached == wanted


def test_each_capture_and_the_last_card_are_shown_and_the_round_is_tallied(friday):
    file, game = friday[0], played_by("casual", 2, 1)
    for number, play in enumerate(Round.from_deck(game.deck, game.played).plays(), 1):
        felt = file[f"1-{number}"].all("#felt")[0]
        assert felt["data-card"] == str(play.card)
        assert (bool(felt.all(".capture")), bool(felt.all(".pisti"))) == (
            bool(play.captured),
            bool(play.pisti),
        )
    end = file[file["1-48"].all("#next")[0]["href"]]
    assert [int(cell.text) for cell in end.all(".total", "td")] == game.points()[::-1]


@pytest.mark.parametrize("sees", [True, False])
def test_the_score_has_the_face_down_cards_once_they_may_be_known(sees, tmp_path):
    rounds = (solver.play_out(Round.deal(5, n), "greedy") for n in range(99))
    round = next(each for each in rounds if sum(card.points for card in each.hidden) > 1)
    number, first = next((n, play) for n, play in enumerate(round.plays(), 1) if play.captured)
    seat = first.seat if sees else first.seat % 4 + 1
    (tmp_path / "round.json").write_text(json.dumps(round.to_position()))
    page = File(tmp_path, tmp_path / "round.json", "--seat", seat)[f"1-{number}"]
    shown = [int(strip.all(".points")[not sees].text) for strip in page.all(".scores")]
    unseen = first.points - sum(card.points for card in round.hidden)
    assert shown == ([first.points] if sees else [unseen, first.points])
    assert [note["class"] for note in page.all("#withheld")] == ["quiet if-closed"] * (not sees)


def test_links_tell_two_files_of_one_name_apart(tmp_path):
    for day, name in (("fri", "random"), ("sat", "textbook:2")):
        (tmp_path / day).mkdir()
        saved(tmp_path / day, "match.json", rounds=2, gaps=(), name=name)
    file = File(tmp_path, tmp_path / "fri/match.json", tmp_path / "sat/match.json", "--mine")
    assert [*file.rounds] == ["1", "2", "2.1", "2.2"]
    links = [*file.overview.all(".fault"), *file.overview.all("#habits", "a")]
    assert {"fri", "sat"} == {re.search(r"(\w+)/match", link.text)[1] for link in links}
    for link in links:
        page = file[link["href"]]
        assert page.all("h1")[0].text in link.text
        assert (
            re.search(r"(?i)play \d+", link.text)[0].lower() in page.all("#heading")[0].text.lower()
        )


def test_without_teams_the_best_card_is_first_and_marked(tmp_path):
    round = solver.play_out(Round.deal(3, rules=Rules(players=3)), "random", seed=1)
    (path := tmp_path / "round.json").write_text(json.dumps(round.to_position()))
    file, plays = File(tmp_path, path), pisti("review", path, "--json", *FLAGS).json["plays"]
    errors = [play for play in plays if play["grade"] in ("mistake", "blunder")]
    assert errors
    for play in errors:
        first, *others = file[f"1-{play['number']}"].all(".moves", "tbody", "tr")
        suit = first.all("use")[0]["href"][1]
        assert first.all(".chip")[0].text.replace("10", "T") + suit == play["best"]
        assert ("★ best" in first.text, "played" in first.text) == (True, False)
        assert sum("played" in row.text for row in others) == 1


def test_ids_stay_text(tmp_path):
    file = hostile_file(tmp_path)
    assert "<img" not in file.text + json.dumps(file.rounds)
    assert HOSTILE in file.overview.text
    assert HOSTILE in file["1-1"].all("h1")[0].text


def test_only_a_page_is_written_over(tmp_path):
    match = saved(tmp_path)
    held = match.read_bytes()
    for target, said in ((match, "would be lost"), (tmp_path / "no" / "p.html", "Cannot open")):
        ran = pisti("review", match, "--html", target)
        assert (ran.status, said in ran.err) == (2, True)
    assert match.read_bytes() == held
    for _ in range(2):
        assert [*File(tmp_path, match, "--round", 2).rounds] == ["2"]


def test_the_app_agrees_with_the_command_and_saves_the_same_pages(friday, tmp_path):
    tab = Tab().keep(evening()).go("/review/friday.json")
    assert tab.text("#worst") == friday[0].overview.all("#worst")[0].text
    download = tab.tap("name=export").reply["download"]
    file = File(tmp_path, text=base64.b64decode(download["base64"]).decode())
    assert (download["name"], file.overview.all("#worst")[0].text) == (
        "friday.html",
        tab.text("#worst"),
    )


def test_a_review_shows_the_score_at_once_and_can_be_stopped():
    tab = Tab(search=QUICK | {"iterations": 10**10}, waits=False).keep(evening())
    assert tab.go("/review/friday.json").page.all(".sheet")
    assert tab.reply["progress"] < 1
    assert tab.tap("name=stop").reload().reply["progress"] is None
    assert tab.tap("#stopped", "a").reply["progress"] is not None


@pytest.mark.parametrize(
    ("where", "screen"), [("2", "replay"), ("1-99", "replay"), ("4-1", "problem"), ("x", "problem")]
)
def test_a_place_that_is_not_there_leads_somewhere(where, screen):
    assert Tab().keep(evening()).go(f"/review/friday.json/{where}").reply["screen"] == screen


def test_a_mistake_is_tried_again_and_played_on_from():
    tab = Tab().keep(evening(1, name="random")).go("/review/friday.json").tap(".fault")
    here, hand, [card] = tab.address, tab.cards(".own"), tab.cards(".own", ".played")
    assert tab.tap("#retry").cards(".hand") == hand
    assert not tab.page.all(".best")
    assert "is better" in tab.tap(".hand", f"value={card}").text("#answer")
    [best] = tab.cards(".hand", ".best")
    assert tab.tap("#go-on").tap(".hand", f"value={best}").text("#answer") == "Right!"
    assert json.loads(tab.store.read("drills.json"))["asked"] == 2
    assert tab.go(here).tap("name=match").cards(".hand") == hand
    assert tab.reply["screen"] == "play"


def test_drills_are_set_from_a_match_and_anew():
    tab = (
        Tab()
        .keep(evening(1, name="random"))
        .go("/review/friday.json")
        .tap("#further", "name=begin")
    )
    assert "from a game of yours" in tab.text("h1")
    assert tab.tap("#skip").page.all("#advice")
    due = len(json.loads(tab.store.read("drills.json"))["drills"])
    assert tab.go("/drill").text(".standing", "b") == f"{due} 0/1"
    assert tab.tap("name=begin").text("h1").startswith("Drill 1 of 10")


@pytest.mark.parametrize("later", [[], ["4", "6", "7"]])
def test_a_round_that_was_described_afresh_keeps_its_earlier_plays(later):
    store = solver.MemoryStore()
    table = solver.table_dialogue(store=store, name="a.json", seat=1, hints=False)
    lines = ["5", "K", "5, J, 9, 3", "9", "8", "Q", "A", "3"]
    lines += ["set", "2", "3", "7 8 K", "Q 9", "-", "?", "?", *later, "points 9,7"]
    assert not any(
        event["type"] == "refusal" for line in lines for event in table.send(line)["events"]
    )
    tab, headings = Tab(store=store).go("/review/a.json").tap(".sheet", "a"), []
    assert tab.cards(".own") == ["3", "5", "9", "J"]
    while not tab.address.endswith("end"):
        headings.append(tab.text("#heading"))
        tab.tap("#next")
    after = ["Play 19, Partner", "Play 20, Left", "Play 21, You"][: len(later)]
    assert (headings, tab.text(".total", "td")) == (["Play 1, You", "Play 5, You", *after], "9 7")
