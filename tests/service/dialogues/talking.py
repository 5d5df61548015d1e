"""Drive a dialogue as any front end would."""

import json

from pisti_fast._records.format import match_text
from solver._service.dialogues.events import Refusal


class Talk:
    """`events` are those of the latest `say`, and `question` is what it left asked."""

    def __init__(self, dialogue, *lines):
        self.dialogue = dialogue
        self.events, self.question = dialogue.start()
        if lines:
            self.say(*lines)

    def say(self, *lines):
        self.events = []
        for line in lines:
            assert self.question is not None, "the dialogue has ended"
            events, self.question = self.dialogue.apply(line)
            self.events += events
        return self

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
