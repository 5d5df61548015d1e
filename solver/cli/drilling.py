"""Drive `pisti drill`: find the positions, and keep the progress."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from itertools import chain

from pisti_fast import InputError, Rules, read_view
from pisti_fast._base.arguments import read_int
from pisti_fast._base.language import Message, _, ngettext
from pisti_fast._base.writing import check_folder, remove_leftovers
from pisti_fast._cards.card import play_alike
from pisti_fast._game.history import History
from pisti_fast._game.rules import RULE_KEYS
from pisti_fast._records.store import FileChangedError, UnsavableError
from solver._drills.progress import Drill, Progress, ProgressFile, day_of
from solver._drills.setting import Wish, generated, line_of, right_cards
from solver._players.registry import read_seed
from solver._service.dialogues.drill import Change, DrillDialogue
from solver._service.requests import Request, options
from solver._service.review_requests import judge_for
from solver.cli.failures import DONE, FAILED, cannot_open, localized, reason
from solver.cli.matches.going_on import command_line
from solver.cli.matches.prompt import Prompt
from solver.cli.matches.saving import own_folder, refused_file
from solver.cli.reviewing import each_judged, rounds_in
from solver.cli.screens.events import draw
from solver.cli.screens.terminal import tell

_USUAL_COUNT = 10
_MOST_TRIES = 5  # of a save, while another program keeps changing the file


def run_drills(files: Sequence[str], flags: Request) -> int:
    rules, today = Rules.from_position(flags), day_of(datetime.now())
    wish, count = Wish(**options(flags, *Wish._fields)), flags.get("count", _USUAL_COUNT)
    keeper = _Keeper(flags.get("progress"))
    indices: dict[str, int] = {}  # of the deck that each new drill is from

    def new_drills() -> Iterator[Drill]:
        known = {drill.position for drill in keeper.progress.drills}
        seed = read_seed(flags.get("seed"))
        for line, kind, index in generated(wish, rules, seed, flags.get("index", 0)):
            if line not in known:
                indices[line] = index
                yield Drill(line, kind)

    if files:
        drills = list(_wished(_due_from(files, flags, keeper, today), wish))
        if not drills:
            tell(_("No mistake of yours there is due."))
            return FAILED if keeper.has_failed else DONE
        dialogue = DrillDialogue(iter(drills), min(count, len(drills)), today)
    else:
        read_int("deal", wish.deal or 1, 1, rules.deals)
        due = keeper.progress.due(today)
        if options(flags, *RULE_KEYS):
            due = [drill for drill in due if read_view(drill.position).rules._game == rules._game]
        dialogue = DrillDialogue(chain(_wished(due, wish), new_drills()), count, today)
    try:
        with suppress(EOFError):
            _converse(dialogue, keeper)
    finally:
        answered = [indices[line] + 1 for line in dialogue.answered if line in indices]
        if answered and "seed" in flags:  # or going on would set the same ones again
            flags = flags | {"index": max(answered)}
        keeper.farewell(today, command_line("drill", files, flags))
    return FAILED if keeper.has_failed else DONE


def _wished(drills: list[Drill], wish: Wish) -> Iterator[Drill]:
    return (drill for drill in drills if wish.admits(read_view(drill.position), drill.kind))


def _due_from(files: Sequence[str], flags: Request, keeper: "_Keeper", today: date) -> list[Drill]:
    """The user's mistakes there: those kept before, and then the new ones, the worst first."""
    known = {drill.position for drill in keeper.progress.drills}
    lines: set[str] = set()
    weights: dict[Drill, float] = {}
    levelled: list[Message] = []
    listed = rounds_in(files, options(flags, *RULE_KEYS) | {"mine": True})
    for round, judged in each_judged(listed, judge_for(flags), []):
        for play, view, _advice in judged.verdicts:
            line = line_of(view._with(history=History()))  # a kept drill may lack the history
            lines.add(line := line if line in known else line_of(view))
            if play.kind and line not in known:
                known.add(line)
                weights[Drill(line, play.kind, own=True, due=today)] = play._loss.weight
                if any(play_alike(play.card, card) for card in right_cards(read_view(line))):
                    levelled.append(
                        Message(
                            "round {number}, play {play}", number=round.number, play=play.number
                        )
                    )
    for place in levelled:
        note = _("The drill's longer search finds your card level with the best in {place}.")
        tell(note.format(place=place.localized()))
    due = [drill for drill in keeper.progress.due(today) if drill.position in lines]
    new = sorted(weights, key=lambda drill: -weights[drill])
    keeper.save([lambda kept: kept.with_drills(new)])
    return due + new


def _converse(dialogue: DrillDialogue, keeper: "_Keeper") -> None:
    prompt, reply = Prompt(), dialogue.start()
    while True:
        keeper.save(dialogue.changes)
        dialogue.changes.clear()
        for event in reply.events:
            draw(event)
        if reply.question is None:
            return
        is_skipped = reply.question.is_pause and not prompt.interactive
        reply = dialogue.apply("" if is_skipped else prompt.read(reply.question.text))


class _Keeper:
    """Answers are saved as changes, so that two sittings on one file lose none."""

    def __init__(self, path: str | None) -> None:
        self._file = ProgressFile(str(own_folder() / "drills.json") if path is None else path)
        self._unsaved: list[Change] = []
        self.has_failed = self._was_full = False
        try:
            if path is None:
                own_folder().mkdir(parents=True, exist_ok=True)
            remove_leftovers(self._file.path)
            self.progress = self._file.load() or Progress()
            check_folder(self._file.path)
        except InputError as error:
            raise refused_file(self._file.path, error) from None
        except OSError as error:
            raise cannot_open(str(self._file.path), error) from None

    def save(self, changes: Sequence[Change]) -> None:
        """A failure does not end the sitting: it is told once, and the next answer tries again."""
        self._unsaved += changes
        self.progress = _changed(self.progress, changes)
        if self.progress.is_full and not self._was_full:
            self._was_full = True
            note = _(
                '"{file}" is full, with {limit} drills still to learn, so no new one is kept. '
                "Learn some, or name another file with --progress."
            )
            tell(
                note.format(
                    file=self._file.path, limit=sum(bool(each.due) for each in self.progress.drills)
                )
            )
        try:
            for tries_left in reversed(range(_MOST_TRIES if self._unsaved else 0)):
                try:
                    self._file.save(self.progress)
                    break
                except FileChangedError:
                    if not tries_left:
                        raise
                    self.progress = _changed(self._file.load() or Progress(), self._unsaved)
        except (OSError, InputError, FileChangedError, UnsavableError) as error:
            if not self.has_failed:
                why = reason(error) if isinstance(error, OSError) else localized(error)
                problem = _('Cannot save to "{file}": {reason}.')
                tell(problem.format(file=self._file.path, reason=why.rstrip(".")))
            self.has_failed = True
        else:
            self._unsaved, self.has_failed = [], False

    def farewell(self, today: date, command: str) -> None:
        self.save([])
        if waiting := [drill for drill in self.progress.drills if drill.due]:
            note = ngettext(
                "{count} drill is to come back, {due} today. To go on: {command}",
                "{count} drills are to come back, {due} today. To go on: {command}",
                len(waiting),
            )
            tell(
                note.format(count=len(waiting), due=len(self.progress.due(today)), command=command)
            )


def _changed(progress: Progress, changes: Sequence[Change]) -> Progress:
    for change in changes:
        progress = change(progress)
    return progress
