"""Following a real table: its screen, its part of the menu, and correcting its record."""

from collections.abc import Iterator

from pisti_fast._base.arguments import read_int
from pisti_fast._base.language import N_, Message, _
from pisti_fast._game.origins import Pile
from pisti_fast._records.corrections import last_entered
from pisti_fast._records.saved import RealRound
from solver._app.conversation import MatchConversation
from solver._app.exchange import Context, Page, Request
from solver._app.keypad import KEYS, keys
from solver._app.scenes import record_of, scene_of
from solver._app.screens.people import naming
from solver._dialogues import events, table_events
from solver._dialogues.table import TableDialogue
from solver._dialogues.words import counted

# By the question's key. The dialogue's own words are for a keyboard.
_PROMPTS = {
    "start": N_("Which card was turned up?"),
    "bottom": N_("Which is the bottom card?"),
    "hand": N_("Tap your four cards"),
    "hidden": N_("Which cards lay face down?"),
    "points": N_("How many points did each side win?"),
}
_JOINING_PROMPTS = {
    "deal": N_("Which deal is it?"),
    "turn": N_("Whose turn is it?"),
    "hand": N_("Tap the cards that you hold now"),
    "pile": N_("Tap the pile from the bottom up, or just its top card"),
    "pile_size": N_("How many cards are in the pile?"),
    "seen": N_("Tap any captured cards that you remember"),
    "captured": N_("How many cards has each side captured?"),
    "points": N_("How many points has each side so far?"),
}


def page(talk: MatchConversation) -> Page:
    round, question, board = talk.dialogue.match.current, talk.question, talk.dialogue.board()
    assert question is not None
    chair, scene = board.chair, scene_of(board)
    is_joining = bool(question.default) and "" in question.options
    if question.kind == "cards" and not is_joining:  # nobody is to play just now
        seats = [seat._replace(is_turn=False) for seat in scene.seats]
        scene = scene._replace(seats=seats, hand=talk.picked)
    prompt = _((_JOINING_PROMPTS if is_joining else _PROMPTS).get(question.key, "-"))
    if question.kind == "card":
        who = _("What did {person} play?").format(person=chair.person(question.seat))
        prompt = _("What did you play?") if question.seat == chair.seat else who
    options = [option for option in question.options if option]
    labels = [chair.person(int(seat)) for seat in options] if question.key == "turn" else options
    context = {
        "scene": scene,
        "record": record_of(board),
        "prompt": prompt,
        "is_joining": is_joining,
        "is_our_turn": question.kind == "card" and question.seat == chair.seat,
        "keys": keys(talk.left, talk.picked),
        "out": counted(board.out),
        "picked": talk.picked,
        "options": list(zip(options, labels, strict=True)),
        "figures": question.default.split(",") if "," in question.default else (),
        "notes": list(_notes(talk)),
        "may_undo": bool(round.entries) or board.number > 1,
    }
    return Page("table", _("At a real table"), context, progress=talk.progress)


def _notes(talk: MatchConversation) -> Iterator[str]:
    for wrong, right in talk.all(events.Corrected):
        if right:
            yield Message("Corrected: {wrong} is now {right}.", wrong=wrong, right=right)
        else:
            yield Message("Removed: {wrong}", wrong=wrong)
    yield from (note.text for note in talk.notes("note", "dropped", "stopped"))


def menu(talk: MatchConversation) -> Context:
    dialogue = talk.dialogue
    assert isinstance(dialogue, TableDialogue)
    round, rules, people = dialogue.match.current, dialogue.match.rules, dialogue.what_is_learnt()
    return naming(dialogue.saver.store, rules, dialogue.company.names(dialogue.match)) | {
        "score": round.score,
        "seat": str(round.seat),
        "seats": table_events.seats(rules, range(1, rules.players + 1)).data["rows"],
        "people": [
            (
                note.text,
                note.data["rows"],
                (round.seat + note.data["chair"] - 1) % rules.players + 1,
            )
            for note in people
            if note.type == "person"
        ],
    }


def fix(talk: MatchConversation, request: Request) -> Page:
    """The record of a round; or, once a card of it is chosen, the keys to put it right."""
    match, query = talk.dialogue.match, request.query
    number = read_int("round", query.get("round", last_entered(match)), 1, len(match.rounds))
    round = match.rounds[number - 1]
    groups = list(_record(round))
    if round is match.current and round.entries and not round.table.bottom:
        groups.append((_("Bottom card"), [("bottom", "", "?")]))
    entries = {mention: card for _title, cards in groups for mention, _label, card in cards}
    mention = query.get("card", "") if query.get("card") in entries else ""
    adds = bool(mention) and "before" in query
    is_play = mention.startswith("#")
    command = "bottom" if mention == "bottom" else f"fix round {number} {mention}"
    context = {
        "number": number,
        "rounds": last_entered(match),
        "groups": groups,
        "mention": mention,
        "card": entries.get(mention, ""),
        "is_play": is_play,
        "adds": adds,
        "keys": keys(dict.fromkeys(KEYS, 1) | {"?": is_play}),
        "command": f"{command}, " if " " in mention else f"{command} ",
        "points": round.points,
        "sides": table_events.chair(round).sides,
    }
    return Page("fix", _("Fix a card"), context)


def _record(round: RealRound) -> Iterator[tuple[str, list[tuple[str, str, str]]]]:
    """Groups of cards, each with how `fix` names it, its label and its face."""
    chair = table_events.chair(round)

    def named(key: str, label: str, cards: Pile) -> list[tuple[str, str, str]]:
        return [(f"{key} {card}", label, card) for card in map(chair.written, cards)]

    told = list(table_events.record(round))
    for plays in (each for each in told if isinstance(each, events.Plays)):
        listed = [
            (f"#{number}", f"{number}. {chair.person(play.seat)}", chair.written(play.card))
            for number, play in enumerate(plays.plays, plays.first_number)
        ]
        yield _("The plays, the latest first"), listed[::-1]
    if round.table.hand:
        yield _("Your hand"), named("hand", "", round.table.hand)
    for centre in (each for each in told if isinstance(each, events.Centre)):
        cards = named("start", _("Turned up"), centre.turned)
        cards += named("hidden", _("Face down"), centre.face_down)
        yield _("The centre"), cards + named("bottom", _("Bottom"), centre.bottom)
