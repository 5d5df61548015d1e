"""Print today's public surface, one fact a line: `section subject: fact`."""

import dataclasses
import importlib
import inspect
import json
import re
import shlex
import signal
import subprocess
import sys
import typing
from collections import defaultdict
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import click

import solver
from pisti_fast import Card, Match, Round, Rules
from solver import arrays
from solver.cli.program import program
from tests.cli.running import ROOT, json_lines, pisti, start
from tests.released.common import HERE, STORED, STORED_2, bench
from tests.released.program import ANSWERS
from tests.released.samples_0_2 import BLUNDER, LATE

PACKAGES = ("pisti_fast", "solver", "solver.arrays")
NOT_CALLED = ("Round", "View", "BotView", "BotRules")  # their constructors take private objects
RULE_SETS = {
    "standard": {},
    "two": {"players": 2},
    "no-bottom": {"show_bottom": False},
    "house": {"target": 51, "jack_pisti": 10, "last_card_pisti": True, "hidden_seen_by": "all"},
}
NO_TEAMS = {"three": {"players": 3}, "alone": {"teams": False}}
EVERY_RULE = RULE_SETS["two"] | RULE_SETS["no-bottom"] | RULE_SETS["house"]
JSON_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean"}
JSON_TYPES |= {int: "integer", float: "number", type(None): "null"}
ENDING = {"hands": "7H 2C / 8S 7S / 9D TD / JC 4H", "pile": "4C 7D"}
SEARCH = ("--iterations", 200, "--threads", 1, "--seed", 1)
PLAYERS = ("level:1", "level:5", "person:1", "person:5", "keen", "casual", "hoarder", "policy")
# What a play that happens to be graded fine lacks, and a habit that happens not to be found.
BY_ESTIMATE = re.compile(r"plays\[]\.(kind|reason|position)|habits\[]")


def flags(keys):
    return [f"--{key.replace('_', '-')}={value}" for key, value in keys.items()]


def arguments(name, function, skip=0):
    try:
        parameters = list(inspect.signature(function).parameters.values())[skip:]
    except ValueError:  # a constructor that is inherited from a built-in class
        return
    for place, each in enumerate(parameters):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield name, f"takes {each.kind.description} arguments"
            continue
        subject = f"{name} {each.name}"
        if each.kind != each.KEYWORD_ONLY:
            yield subject, f"position {place}"
        if each.kind != each.POSITIONAL_ONLY:
            yield subject, "keyword"
        yield subject, "required" if each.default is each.empty else f"default {each.default!r}"


def class_facts(name, cls, public):
    yield name, "class"
    for base in cls.__mro__[1:-1]:
        if base in public or base.__module__ in ("builtins", "pyspiel"):
            yield name, f"subclass of {base.__name__}"
    if cls.__hash__:
        yield name, "hashable"
    if dataclasses.is_dataclass(cls):
        yield from ((f"{name}.{field.name}", "field") for field in dataclasses.fields(cls))
    if issubclass(cls, tuple):
        yield name, f"unpacks as {', '.join(cls._fields)}"
    if cls.__name__ not in NOT_CALLED:
        yield from arguments(name, cls)
    own = [base for base in cls.__mro__ if base.__module__.split(".")[0] in PACKAGES]
    for key in sorted({key for base in own for key in vars(base)}):
        if key.startswith("_") and key != "__call__":
            continue
        subject, member = f"{name}.{key}", getattr(cls, key)
        static = isinstance(inspect.getattr_static(cls, key), staticmethod | classmethod)
        if callable(member):
            yield subject, "static method" if static else "method"
            yield from arguments(subject, member, skip=0 if static else 1)
        else:
            yield subject, "attribute"


def name_facts(*packages):
    modules = map(importlib.import_module, packages)
    values = {f"{m.__name__}.{name}": getattr(m, name) for m in modules for name in m.__all__}
    public = [value for value in values.values() if isinstance(value, type)]
    for name, value in values.items():
        if isinstance(value, type):
            yield from class_facts(name, value, public)
        elif choices := typing.get_args(value):
            yield from ((name, f"may be {choice}") for choice in choices)
        elif callable(value):
            yield name, "function"
            yield from arguments(name, value)
        else:
            yield name, f"equals {value!r}"


def command_facts():
    root = click.Context(program, **program.context_settings)
    commands = {f"pisti-{n}": program.get_command(root, n) for n in program.list_commands(root)}
    for name, command in {"pisti": program, **commands}.items():
        yield name, "command"
        parameters = command.get_params(click.Context(command, root))
        for place, each in enumerate(p for p in parameters if isinstance(p, click.Argument)):
            yield f"{name} argument {place}", "accepted"
            if each.required:
                yield f"{name} argument {place}", "required"
        for each in (p for p in parameters if isinstance(p, click.Option)):
            for flag in sorted(each.opts + each.secondary_opts):
                yield f"{name} {flag}", "switch" if each.is_flag else "takes a value"
                for choice in getattr(each.type, "choices", ()):
                    yield f"{name} {flag}", f"may be {choice}"
                if each.required:
                    yield f"{name} {flag}", "required"


def training_facts():
    module = "solver.training"
    command = [sys.executable, "-m", module, "--help"]
    text = subprocess.check_output(command, cwd=ROOT, text=True)
    yield module, "command"
    for entry in re.split(r"\n  (?=-)", text)[1:]:
        flag, value = re.search(r"(--[\w-]+)( \S+)?", entry).groups()
        yield f"{module} {flag}", "takes a value" if value else "switch"
        for choice in value.strip(" []").split("|") if "|" in (value or "") else ():
            yield f"{module} {flag}", f"may be {choice}"
        if re.search(r"\brequired\]", entry):
            yield f"{module} {flag}", "required"


def fields(name, values):
    """The type of each field. Null counts only where a field is nothing else."""
    found = defaultdict(set)

    def walk(path, value):
        is_sum = path.endswith("win_loss") and value == 0  # whole, where nothing was lost
        found[path].add("number" if is_sum else JSON_TYPES[type(value)])
        for key, item in value.items() if isinstance(value, dict) else ():
            walk(f"{path}.{'SEAT' if path.endswith('beliefs') else key}", item)
        for item in value if isinstance(value, list) else ():
            walk(f"{path}[]", item)

    for value in values:
        walk("$", value)
    for path, types in found.items():
        is_certain = name.endswith("blunders") or not BY_ESTIMATE.search(path)
        if is_certain and not re.search(r"(holds|lacks|example)\.", path):  # a position's keys
            yield from ((f"{name} {path}", kind) for kind in sorted(types - {"null"} or types))


def answer(*args, position=None):
    given = ["-"] if position else []
    return pisti(*args, *given, "--json", stdin=json.dumps(position)).json


def analyses():
    early = {"hand": "7H JS 2C 9D", "start": "5C", "bottom": "KH"}
    supposed = {"holds": {"next": "Q"}, "lacks": {"2": "J"}, "out": "8C"}
    supposed |= {"others": "counter", "read_plays": False}
    history = ("--history", STORED_2 / "matches.jsonl")
    return {
        "analyse": [answer("analyse", position=LATE)],
        "analyze": [{"best": answer("analyze", position=LATE)["best"]}],
        "analyse-score": [answer("analyse", "--score", "80,65", position=LATE)],
        "analyse-early": [cut(answer("analyse", *SEARCH, position=early), "fails_when")],
        "analyse-what-if": [cut(answer("analyse", position=LATE | supposed), "fails_when")],
        "hint-what-if": [cut(answer("hint", *SEARCH, position=LATE | supposed))],
        "hint-history": [cut(answer("hint", *history, *SEARCH, position=early))],
        "solve-what-if": [cut(answer("solve", "--lacks", "next: J", position=LATE))],
        "solve-one-seat-score": [cut(answer("solve", "--score", "140,135", position=LATE))],
    }


def cut(value, *keys):
    """Without the lists that an estimate may leave empty."""
    if isinstance(value, list):
        return [cut(item, *keys) for item in value]
    if isinstance(value, dict):
        left_out = ("assumed", "too_close", *keys)
        return {key: cut(item, *keys) for key, item in value.items() if key not in left_out}
    return value


def reviews():
    # A habit takes thirty choices, in rounds that differ.
    blunders = json_lines(BLUNDER | {"score": [n, 0]} for n in range(30))
    several = pisti("review", "-", "--json", *SEARCH, stdin=blunders)
    log = ("review", STORED_2 / "matches.jsonl", "--mine", *SEARCH)
    two = ("review", STORED / "play-two.json", STORED / "table-gaps.json", "--mine", "--deal", 3)
    return {
        "review-blunders": [cut(several.json)],
        "review-summary": [answer(*log, "--summary")],
        "review-files": [cut(answer(*two, *SEARCH))],
    }


def without_teams():
    answers = defaultdict(list)
    for keys in NO_TEAMS.values():
        whole = solver.play_out(Round.deal(1, rules=Rules(**keys)), "greedy")
        late = whole.rewind(48 - 2 * whole.rules.players).view().to_position()
        score = ("--score", ",".join(["140"] * whole.rules.players))
        arena = ("arena", "counter", "random", "--pairs=2", "--matches", "--threads=1", "--seed=1")
        made = {
            "hint": answer("hint", *score, *SEARCH, position=late),
            "analyse": answer("analyse", *SEARCH, position=late),
            "score": answer("score", *score, position=whole.to_position()),
            "review": answer("review", *SEARCH, position=whole.to_position()),
            "deal": answer("deal", "--seed=1", *flags(keys)),
            "arena": answer(*arena, *flags(keys)),
        }
        for name, each in made.items():
            answers[f"{name}-no-teams"].append(cut(each, "fails_when"))
    saved = [STORED_2 / f"{name}.json" for name in ("play-alone", "table-three")]
    return answers | {"score-saved-no-teams": [answer("score", path) for path in saved]}


def written_files():
    with TemporaryDirectory() as folder:
        log, progress = Path(folder, "log"), Path(folder, "progress")
        seats = ("counter", "greedy", "random", "greedy", "--pairs=1", "--seed=1", "--threads=1")
        arena = answer("arena", *seats, "--matches", "--target=31", "--history=1", "--log", log)
        pisti("drill", "--count=1", "--seed=1", "--threads=1", "--progress", progress, stdin="skip")
        return {
            "arena-seats": [arena],
            "arena-log": [json.loads(line) for line in log.read_text().splitlines()],
            "drill-progress": [json.loads(progress.read_text())],
        }


def json_facts():
    # Two cards that play alike are too close to call, whatever the search.
    views = [("--hand", hand, "--top", "5C") for hand in ("7H JS 9D", "7H 7S")]
    finished = json.loads((STORED / "round.json").read_text())
    unfinished = finished | {"played": finished["played"][:22]}
    ending = ENDING | {"played": "2C 8S 9D 4H 7H 7S TD JC"}
    arena = ("arena", "counter", "random", "--threads", 1, "--seed", 1, "--pairs")
    stop = solver.StopFlag()
    stop.set()
    matches = [STORED / f"{name}.json" for name in ("play-two", "table-gaps", "table-joined")]
    answers = {
        "hint": [answer("hint", *view, *SEARCH) for view in views],
        "hint-score": [answer("hint", *view, "--score", "80,65", *SEARCH) for view in views]
        + [answer("hint", "--hand=7H 9D 4C 6S", "--start=5C", "--score=80,65", "--iterations=4")],
        "hint-greedy": [answer("hint", *views[0], "--score=80,65", "--player=greedy", "--seed=1")],
        "hint-stopped": [
            {"interrupted": solver.hint(Round.deal(1), stop=stop).to_json()["interrupted"]}
        ],
        "solve": [answer("solve", position=ENDING)],
        "solve-value-only": [answer("solve", "--value-only", position=ENDING)],
        "solve-one-seat": [
            answer("solve", "--layouts", n, "--seed", 1, position=seat.view().to_position())
            for seat in [Round.from_deck(finished["deck"], finished["played"][:40])]
            for n in (5, 35000)
        ],
        "score-unfinished": [answer("score", position=unfinished)],
        "score-finished": [answer("score", "--score", "150,140", position=finished)],
        "score-saved": [answer("score", path) for path in matches],
        "review": [answer("review", *SEARCH, position=ending)],
        "review-score": [answer("review", "--score", "80,65", *SEARCH, position=ending)],
        "review-saved": [answer("review", matches[1], "--deal", 3, "--seat", 1, *SEARCH)],
        "deal": [answer("deal", "--seed", 1, "--cards-left", 40)],
        "deal-house": [answer("deal", "--seed", 1, *flags(EVERY_RULE))],
        "arena": [answer(*arena, 4)],
        "arena-matches": [answer(*arena, 4, "--matches")],
        "arena-sprt": [answer(*arena, 100, "--sprt", "0,1")],
        "bench": [bench() | {"comparison": bench()["comparison"] | {"beyond_noise": []}}],
    }
    lines = {"hint": {"hand": "7H 9D"}, "solve": ENDING, "score": ENDING, "review": ending}
    lines["analyse"] = LATE
    for command, line in lines.items():
        effort = SEARCH if command in ("hint", "review") else ()
        given = json_lines([{"id": "a"} | line, {"id": 2, "hnd": "7H"}])
        good, bad = pisti(command, "--batch=-", "--echo", *effort, stdin=given).lines
        answers[f"{command}-echo"] = [{key: good[key] for key in ("id", "position")}]
        answers[f"{command}-refusal"] = [bad]
    answers |= analyses() | reviews() | without_teams() | written_files()
    for name, values in answers.items():
        yield from fields(name, values)


def refusal_facts():
    lines = ["{", '{"hnd": 1}', '{"hand": "7", "hand": "8"}', '{"pile": "7H"}']
    lines += [json.dumps({"hand": hand}) for hand in ("ZZ", "7 karo 10", "7H 7H", "2 3 4 5 6")]
    lines += [
        json.dumps({"hand": "7H 8H 9H KS"} | keys)
        for keys in ({"jack_pisti": 7}, {"bottom": "JC"}, {"pile": "5C 5D"}, {"score": [200, 0]})
    ]
    what_ifs = ({"holds": {"next": "K"}}, {"others": "nobody"}, {"history": [{"seat": 1}]})
    lines += [json.dumps(LATE | keys) for keys in what_ifs]
    lines.append(
        json.dumps({"hand": "7H JS 2C", "start": "5C", "played": "9D 8D 4S KS", "play": 2})
    )
    answers = pisti("hint", "--batch=-", "--player=greedy", stdin="\n".join(lines)).lines
    lines.append(json.dumps({"hands": "7H / 8S / 9D", "players": 3}))
    answers += pisti("solve", "--batch=-", stdin=lines[-1]).lines
    for line, answer in zip(lines, answers, strict=True):
        yield line, f"code {answer.get('code')}, field {answer.get('field')}"


def outside(*args):
    return "exec:" + shlex.join(map(str, [sys.executable, "-IS", HERE / "program.py", *args]))


@cache
def requests(form="plain"):
    """What a program that plays every seat is sent, in each kind of arena."""
    rule_sets = RULE_SETS if form == "plain" else NO_TEAMS
    arenas = {name: ["--pairs=2", *flags(rules)] for name, rules in rule_sets.items()}
    arenas["matches"] = ["--pairs=1", "--matches", "--target=31"]
    sent = {}
    with TemporaryDirectory() as folder:
        for name, options in arenas.items():
            log = Path(folder, name)
            player = outside(form, log)
            ran = pisti("arena", player, player, "--seed=7", "--threads=1", *options)
            assert ran.status == 0, ran.err
            sent[name] = [json.loads(line) for line in log.read_text().splitlines()]
    return sent


def sent_facts(form="plain"):
    for name, lines in requests(form).items():
        yield from sorted(fields(name, lines))


def words(cards):
    return " ".join(str(Card(card)) for card in cards)


def played_match(seed, options):
    """The first two rounds of `pisti play`."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "match.json")
        pisti("play", path, "--level=1", "--seed", seed, *options)
        saved = json.loads(path.read_text())
        first, players = saved["rounds"][0], saved["rules"]["players"]
        hands = [first["deck"][at : at + 4] for at in range(4, 52, 4)][first["seat"] - 1 :: players]
        pisti("play", path, "--no-review", stdin="".join(f"{c}\n" for h in hands for c in h))
        return json.loads(path.read_text())["rounds"]


def deal_facts():
    for name, keys in (RULE_SETS | NO_TEAMS).items():
        rules = Rules(**keys)
        for seed, index in ((0, 0), (7, 1), (2**64 - 1, 2**40)):
            subject = f"{name} seed {seed} index {index}"
            yield f"Round.deal {subject}", words(Round.deal(seed, index, rules=rules).deck)
            decks = arrays.deal(1, seed=seed, first=index, rules=rules)
            yield f"arrays.deal {subject}", words(decks[0])
        # Enough deals that some are dealt again for a jack at the bottom.
        bottoms = arrays.deal(40, seed=7, rules=rules)[:, -1]
        yield f"arrays.deal {name} seed 7 bottom cards", words(bottoms)
        match = Match.start(rules, 7)
        yield f"Match {name} seed 7 dealer {match.dealer}", words(match.deal(7, 2).deck)
        for line in pisti("deal", "--count=2", "--seed=7", *flags(keys)).lines:
            yield f"pisti-deal {name} seed 7 id {line['id']}", words(line["deck"])
        for number, each in enumerate(played_match(7, flags(keys)), 1):
            yield (
                f"pisti-play {name} seed 7 round {number} seat {each['seat']}",
                words(each["deck"]),
            )
    for name, lines in requests().items():
        rounds = defaultdict(dict)
        for line in (line for line in lines if len(line["hand"]) == 4):
            lead = line["played"][0] if line["played"] else min(line["hand"])
            key = f"start {words(line['start'])} lead {lead} bottom {line.get('bottom')}"
            rounds[key][len(line["played"])] = words(line["hand"])
        for key, hands in sorted(rounds.items()):
            yield f"pisti-arena {name} seed 7 {key}", " / ".join(map(hands.get, sorted(hands)))


def interrupted_status():
    def heed_ctrl_c():  # a job in the background is started with it ignored
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with start("score", "--batch=-", preexec_fn=heed_ctrl_c) as process:
        process.stdin.write(json_lines([ENDING]).encode())
        process.stdin.flush()
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        return process.wait(30)


def status_facts():
    yield "done", pisti("solve", *flags(ENDING)).status
    yield "help", pisti("--help").status
    yield "version", pisti("--version").status
    yield "bad line in a batch", pisti("solve", "--batch=-", stdin="{").status
    yield "bad position", pisti("hint", "--hand", "7H 7H").status
    yield "unknown flag", pisti("hint", "--no-such-flag").status
    yield "unknown command", pisti("no-such-command").status
    yield "missing file", pisti("score", STORED / "no-such-file").status
    yield "Ctrl-C", interrupted_status()
    for form in ANSWERS:
        ran = pisti("arena", outside(form), "greedy", "--pairs=1", "--seed=1", "--threads=1")
        yield f"program that answers {form}", ran.status
    for player in PLAYERS:
        ran = pisti("hint", *flags(LATE), "--player", player, "--seed=1", "--threads=1")
        yield f"hint by {player}", ran.status
    yield "solve without teams", pisti("solve", "--hands=7H / 8S / 9D", "--players=3").status


SECTIONS = {
    "python": lambda: name_facts(*PACKAGES),
    "openspiel": lambda: name_facts("pisti_fast.openspiel"),
    "command": command_facts,
    "training": training_facts,
    "json": json_facts,
    "refusal": refusal_facts,
    "sent": sent_facts,
    "sent-on-request": lambda: sent_facts("wants-history"),
    "deal": deal_facts,
    "status": status_facts,
}


@cache
def facts(section):
    return [f"{section} {subject}: {fact}" for subject, fact in SECTIONS[section]()]


if __name__ == "__main__":
    print(*(line for section in SECTIONS for line in facts(section)), sep="\n")
