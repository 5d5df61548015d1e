"""Keeping reviews in the user's store, and bringing them up to date with its matches."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path

from pisti_fast import InputError
from pisti_fast._base.errors import cannot_open
from pisti_fast._base.language import Message
from pisti_fast._records.names import match_names
from pisti_fast._records.saved import SavedMatch
from pisti_fast._records.saved_file import FileChangedError, MatchFile, UnsavableError, loaded
from pisti_fast._records.store import Name, Store
from solver._progress.kept import PREFIX, Kept, KeptFile, KeptRound, kept_name, kept_round, key_of
from solver._reviews.judge import Judge, Judged, judged_slices
from solver._reviews.transcripts import of_saved
from solver._runtime.slices import Slices, as_part

_UNSAVED = FileChangedError, InputError, OSError, UnsavableError


def keep(store: Store, name: Name, match: SavedMatch, number: int, judged: Judged) -> None:
    """A round that was reviewed anyway, if the expert judged all the user's plays in it.

    A failure is passed over, as `progress` can review the round again.
    """
    round = match.rounds[number - 1]
    own = sum(play.seat == round.seat for play in judged.plays)
    transcript = of_saved(match, number)
    turns = transcript.narrowed(round.seat, None).turns if transcript else ()
    if judged.judge.strategy.name == "expert" and judged.judge.causes and own == len(turns):
        with suppress(*_UNSAVED):
            known = KeptFile(store, kept_name(_label(store, name))).load()
            rounds = {each.key: each for each in known.rounds} if known else {}
            rounds[key_of(round)] = kept_round(round, judged)
            _save(store, name, match, rounds)


def kept_rounds(
    store: Store, files: Sequence[Name], judge: Judge, left_out: list[Message]
) -> Slices[list[KeptRound]]:
    """Of the store's matches, of `files`, and of any others that were reviewed; the oldest first.

    Rounds without a review get one. `left_out` is told of the files that do not open.
    """
    names = store.names()
    kept = {each.match: each for each in _all_kept(store, names, left_out)}
    known = {round.key: round for each in kept.values() for round in each.rounds}
    matches = {_label(store, name): name for name in (*match_names(names), *files)}
    outdated = [
        name
        for label, name in matches.items()
        if label not in kept or kept[label].checksum != _checksum(store, name)
    ]
    for at, name in enumerate(outdated):
        try:
            reviewing = _reviewed(store, name, known, judge)
            found = yield from as_part(reviewing, at / len(outdated), (at + 1) / len(outdated))
            kept[found.match] = found
        except InputError as error:
            if name in files:
                raise
            left_out.append(Message("{each}", each=error.message))
    for label in [
        label for label in kept if label not in matches and not Path(label).is_absolute()
    ]:
        _remove(store, kept.pop(label))  # the match was renamed or deleted
    in_order = (kept[label] for label in dict.fromkeys((*matches, *kept)) if label in kept)
    rounds = {round.key: round for each in in_order for round in each.rounds}
    return sorted(rounds.values(), key=lambda round: round.date or date.min)


def all_kept_rounds(store: Store) -> list[KeptRound]:
    """As they stand, with no match read and no search."""
    kept = _all_kept(store, store.names(), [])
    rounds = {round.key: round for each in kept for round in each.rounds}
    return sorted(rounds.values(), key=lambda round: round.date or date.min)


def _all_kept(store: Store, names: Iterable[str], left_out: list[Message]) -> Iterator[Kept]:
    for name in (name for name in names if name.startswith(PREFIX)):
        try:
            yield from filter(None, [loaded(KeptFile(store, name))])
        except InputError as error:
            left_out.append(Message("{each}", each=error.message))


def _reviewed(store: Store, name: Name, known: dict[int, KeptRound], judge: Judge) -> Slices[Kept]:
    if (match := loaded(file := MatchFile(store, name))) is None:
        raise InputError(Message('There is no match in "{file}".', file=file.label), "bad_file")
    for number, round in match.numbered():
        if key_of(round) not in known and (transcript := of_saved(match, number)):
            own, judged = transcript.narrowed(round.seat, None), None
            if any(turn.view.ply + 1 not in round.aided for turn in own.turns):
                shares = (number - 1) / len(match.rounds), number / len(match.rounds)
                judged = yield from as_part(judged_slices(own, judge), *shares)
            known[key_of(round)] = kept_round(round, judged)
            if number < len(match.rounds):
                _save(store, name, match, known)
    return _save(store, name, match, known)


def _save(store: Store, name: Name, match: SavedMatch, known: dict[int, KeptRound]) -> Kept:
    keys = [key_of(round) for _number, round in match.numbered() if round.points is not None]
    rounds = tuple(known[key] for key in keys if key in known)
    is_whole = len(rounds) == len(keys) and loaded(MatchFile(store, name)) == match
    kept = Kept(_label(store, name), _checksum(store, name) if is_whole else 0, rounds)
    file = KeptFile(store, kept_name(kept.match))
    with suppress(*_UNSAVED):  # a damaged or a newer file is left as it is
        file.load()
        file.save(kept)
    return kept


def _remove(store: Store, kept: Kept) -> None:
    with suppress(OSError):
        if data := store.read(name := kept_name(kept.match)):
            store.remove(name, data)


def _checksum(store: Store, name: Name) -> int:
    try:
        return zlib.crc32(store.read(name) or b"")
    except OSError as error:
        raise cannot_open(store.label(name), error) from None


def _label(store: Store, name: Name) -> str:
    """A path into the store's own folder is the name that it has there."""
    if isinstance(name, str):
        return name
    path = name.resolve()
    return path.name if Path(store.label(path.name)).resolve() == path else str(path)
