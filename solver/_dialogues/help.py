"""What `help` lists in each dialogue: what to type and what it does, untranslated."""

from pisti_fast._base.language import N_

_WHY = (N_("why"), N_("who probably holds what, and where the values come from"))
_LINE = (N_("line"), N_("the position as one short line, to pass on"))
_ANALYSE = (N_("analyse"), N_("how each card may end the round, and when it fails"))
_REVIEW = (N_("review, review 2"), N_("go over your plays in the last round, or in that one"))
_SHOW = (N_("show, list"), N_("the table again; every card of this round"))
_QUIT_MATCH = (N_("quit"), N_("leave; the match is saved after every card"))
_STATEMENTS = (
    (N_("holds right J, lacks all K"), N_("what someone holds or does not, for this deal")),
    (N_("out 10D J J"), N_("cards that you know have not fallen")),
    (N_("unseen CARDS"), N_("all the cards whose place you do not know")),
    (N_("others counter"), N_("how the others play: greedy, counter, policy, or - as judged")),
    (N_("read_plays no"), N_("let every layout count alike")),
    (N_("clear"), N_("drop all that you have supposed")),
)
PLAY_HELP = (
    (N_("7H, 7 of hearts, 7"), N_("play that card; Enter plays your last one")),
    (N_("hint"), N_("what the engine would play in your place")),
    _WHY,
    _ANALYSE,
    _LINE,
    (N_("undo, undo 3"), N_("take back your last card, or your last three")),
    _REVIEW,
    _SHOW,
    _QUIT_MATCH,
)
TABLE_HELP = (
    (N_("7H, 8 of spades, K"), N_("cards as they fall; the suit may be left out")),
    ("?", N_("a card that you missed")),
    (N_("undo, undo 3"), N_("take back the last entry, or the last three")),
    (N_("fix 7H 8H"), N_("the card entered as 7H was really 8H")),
    (N_("fix #12 8H"), N_("the same by its number; - removes it, two cards add one")),
    (N_("fix hand 7 8"), N_("the same in your hand; also start, bottom and hidden")),
    (N_("fix round 2 7H 8H"), N_("the same in an earlier round; list 2 shows its cards")),
    (N_("set"), N_("join in mid-round, or describe the table afresh")),
    (N_("hint"), N_("the hint again, with what its columns mean")),
    _WHY,
    _ANALYSE,
    _LINE,
    *_STATEMENTS,
    _SHOW,
    (N_("hidden CARDS"), N_("the face-down cards, if you saw them later")),
    (N_("bottom CARD"), N_("the bottom card, if you saw it later")),
    (N_("points {figures}"), N_("end the round with these points: {sides}")),
    (N_("points round 2 {figures}"), N_("correct the points of that round")),
    (N_("score {figures}"), N_("set the match score before this round: {sides}")),
    (N_("seat 2"), N_("change your seat in this round")),
    _REVIEW,
    (N_("names Ayşe, Can, -"), N_("name the others, from the next player on; - is no name")),
    (N_("players"), N_("what has been learnt of each person")),
    (N_("forget left, replace left"), N_("start afresh with that person, or a new one")),
    _QUIT_MATCH,
)
DRILL_HELP = (
    (N_("7H, 7 of hearts, 7"), N_("your answer")),
    (N_("skip"), N_("see the answer; it counts as missed")),
    _WHY,
    (N_("show"), N_("the position again")),
    _LINE,
    (N_("quit"), N_("leave; your progress is saved after every answer")),
)
COUNT_HELP = (
    ("0, 1, 2", N_("how many of those cards have not turned up")),
    (N_("quit"), N_("leave; your progress is saved after every answer")),
)
_EXPLORING = (
    (N_("7H, 8 of spades, K"), N_("play cards, each for the seat whose turn it is")),
    (N_("back, back 3"), N_("take back the last step, or the last three")),
    (N_("show"), N_("the values again")),
    _LINE,
)
_SWAP = (N_("swap 7H KS"), N_("what if those two cards had changed places"))
_QUIT = (N_("quit"), N_("leave"))
OPEN_CARDS_HELP = (*_EXPLORING, _SWAP, _QUIT)
SOLVED_VIEW_HELP = (*_EXPLORING, *_STATEMENTS, _QUIT)
ANALYSED_VIEW_HELP = (*_EXPLORING, _WHY, *_STATEMENTS, _QUIT)
