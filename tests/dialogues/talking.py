"""Drive a dialogue as any front end would."""

import json
from datetime import date

import solver
from pisti_fast._records.format import match_text
from solver._dialogues.events import Refusal
from solver._drills.progress import Progress, ProgressFile

QUICK = {"iterations": 16, "threads": 1}


def _holding(match):
    store = solver.MemoryStore()
    if match:
        store.write("match", match_text(match).encode(), None)
    return {"store": store, "name": "match"}


def without_aid(saved):
    """A match's keys, but for which plays had help: no undo takes that back."""
    rounds = [{key: each[key] for key in each if key != "aided"} for each in saved["rounds"]]
    return saved | {"rounds": rounds}


def table_dialogue(options, saved=None):
    return solver.table_dialogue(**_holding(saved), **QUICK | options)


def play_dialogue(options, saved=None):
    return solver.play_dialogue(**_holding(saved), **QUICK | options)


def drill_dialogue(*drills, **options):
    """Of these drills alone, which are due."""
    store, due = solver.MemoryStore(), (drill._replace(due=date.min) for drill in drills)
    ProgressFile(store, "drills.json").save(Progress(tuple(due)))
    return solver.drill_dialogue(store=store, count=len(drills), **options)


class Talk:
    """`events` are those of the latest `say`, and `question` is what it left asked."""

    def __init__(self, dialogue, *lines):
        self.dialogue = dialogue
        self.events = []
        self._send(None)
        if lines:
            self.say(*lines)

    def say(self, *lines):
        self.events = []
        for line in lines:
            assert self.question is not None, "the dialogue has ended"
            self._send(line)
        return self

    def _send(self, line):
        for step in self.dialogue._steps(line):
            self.events += step.events
        self.question = step.question

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def last(self, kind):
        return self.all(kind)[-1]

    @property
    def refusals(self):
        return " ".join(refusal.text for refusal in self.all(Refusal))

    @property
    def saved(self):
        return json.loads(match_text(self.dialogue.match))
