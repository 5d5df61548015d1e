"""The user's mistakes in finished rounds, as drills."""

from collections.abc import Sequence
from datetime import date

from pisti_fast import read_view
from pisti_fast._base.language import Message
from pisti_fast._cards.card import play_alike
from pisti_fast._game.history import History
from solver._dialogues.events import Note, warning
from solver._drills.positions import answer_to, line_of, right_cards
from solver._drills.progress import Drill, Progress
from solver._reviews.judge import Judge, judged_slices
from solver._runtime.slices import Slices, as_part
from solver._service.review_requests import ListedRound, with_transcripts


def mistakes_in(
    rounds: Sequence[ListedRound], judge: Judge, kept: Progress, today: date, cause: str | None
) -> Slices[tuple[list[Drill], list[Drill], list[Note]]]:
    """Those kept before that are due; the new ones, the worst first; and any warnings.

    Given a kind of `cause`, only the mistakes that missed such a fact count.
    """
    known = {drill.position for drill in kept.drills}
    lines: set[str] = set()
    losses: dict[Drill, float] = {}
    warnings = []
    for index, round, transcript in with_transcripts(rounds, []):
        reviewing = judged_slices(transcript, round.judge or judge)
        done = (index + 1) / len(rounds)
        judged = yield from as_part(reviewing, index / len(rounds), done)
        for play, view, _advice in judged.verdicts:
            if cause not in (None, play._missed):
                continue
            line = line_of(view._with(history=History()))  # a kept drill may lack the history
            lines.add(line := line if line in known else line_of(view))
            if not play.kind or line in known:
                continue
            known.add(line)
            losses[Drill(line, play.kind, own=True, due=today)] = play._loss.weight
            advice = yield from as_part(answer_to(read_view(line)), done, done)
            if any(play_alike(play.card, card) for card in right_cards(advice)):
                place = Message(
                    "round {number}, play {play}", number=round.number, play=play.number
                )
                message = Message(
                    "The drill's longer search finds your card level with the best in {place}.",
                    place=place,
                )
                warnings.append(warning(message, "no_mistake"))
    due = [drill for drill in kept.due(today) if drill.position in lines]
    return due, sorted(losses, key=lambda drill: -losses[drill]), warnings
