"""Making the report."""

from collections.abc import Sequence
from datetime import datetime

from pisti_fast._base.language import Message
from pisti_fast._records.names import DRILLS
from pisti_fast._records.saved_file import loaded
from pisti_fast._records.store import Name, Store
from solver._drills.progress import Progress, ProgressFile, day_of
from solver._progress.keeping import kept_rounds
from solver._progress.report import Report
from solver._reviews.judge import Judge
from solver._runtime.slices import Slices


def report_slices(store: Store, files: Sequence[Name], judge: Judge) -> Slices[Report]:
    drills = loaded(ProgressFile(store, DRILLS)) or Progress()
    left_out: list[Message] = []
    rounds = yield from kept_rounds(store, files, judge, left_out)
    return Report(rounds, drills, day_of(datetime.now()), left_out)
