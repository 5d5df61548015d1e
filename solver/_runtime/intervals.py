"""Half-widths of 95% intervals that hold for small samples too."""

import math
import statistics
from collections.abc import Sequence

_Z95 = 1.959963984540054


def student_t95(degrees: int) -> float:
    """The 97.5% quantile of Student's t, to within 0.04%."""
    if degrees <= 3:
        return (12.706205, 4.302653, 3.182446)[degrees - 1]
    # Fisher's expansion in powers of 1 / degrees.
    square = _Z95**2
    terms = (
        1,
        (square + 1) / 4,
        ((5 * square + 16) * square + 3) / 96,
        (((3 * square + 19) * square + 17) * square - 15) / 384,
        ((((79 * square + 776) * square + 1482) * square - 1920) * square - 945) / 92160,
    )
    return _Z95 * sum(term / degrees**power for power, term in enumerate(terms))


def mean_ci95(samples: Sequence[float], weights: Sequence[float] | None = None) -> float:
    """For the mean of two samples or more. A sample's variance is inverse to its weight."""
    mean, degrees = statistics.fmean(samples, weights), len(samples) - 1
    variance = statistics.fmean([(sample - mean) ** 2 for sample in samples], weights)
    return student_t95(degrees) * math.sqrt(variance / degrees)


def share_ci95(total: float, squares: float, count: int) -> float:
    """For the mean of `count` samples from 0 to 1, given their sum and the sum of their squares.

    A 0 and a 1 are added to the samples, as Agresti and Coull do for Wilson's interval, so that a
    clean sweep leaves doubt. That interval leans towards a half, and this is its longer arm.
    """
    share, centre = total / count, (total + 1) / (count + 2)
    variance = ((squares + 1) / (count + 2) - centre**2) / (count + 1)
    arm = abs(share - centre) + student_t95(count + 1) * math.sqrt(variance)
    return min(arm, max(share, 1 - share))


class ClusteredMean:
    """The mean of samples that come in clusters, one cluster after another, in a fixed memory.

    Samples of one cluster may be alike, so the interval goes by the clusters' sums.
    """

    def __init__(self) -> None:
        self.count = self._clusters = self._size = 0
        self._cluster: object = None
        self._total = self._sum = 0.0
        self._sums_squared = self._sums_by_sizes = self._sizes_squared = 0.0

    def add(self, cluster: object, sample: float) -> None:
        if cluster != self._cluster:
            self._cluster, self._sum, self._size = cluster, 0.0, 0
            self._clusters += 1
        self._sums_squared += sample * (2 * self._sum + sample)
        self._sums_by_sizes += self._sum + sample * (self._size + 1)
        self._sizes_squared += 2 * self._size + 1
        self._sum, self._size = self._sum + sample, self._size + 1
        self._total, self.count = self._total + sample, self.count + 1

    @property
    def mean(self) -> float:
        return self._total / self.count

    @property
    def ci95(self) -> float | None:
        """None for one cluster."""
        if (degrees := self._clusters - 1) < 1:
            return None
        mean = self.mean
        squares = self._sums_squared - mean * (2 * self._sums_by_sizes - mean * self._sizes_squared)
        return (
            student_t95(degrees)
            * math.sqrt(max(0, squares) * self._clusters / degrees)
            / self.count
        )
