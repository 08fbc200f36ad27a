"""What all undersamplers share: how many rows they keep of each class."""

from collections.abc import Iterator

from imbench.methods.fold import Fold
from imbench.methods.sampling.by_class import ByClass, Turn
from imbench.methods.sampling.quotas import lowered_sizes


class UnderSampler(ByClass):
    """A subclass writes `_resample`, which brings the negatives down to `ratio`.

    Of more than two classes, each in turn is the negative one, and the rarest is the positive one.

    Parameters
    ----------
    ratio : float or dict
        The rarest class over each other afterwards, or the rows for each label. One already met changes nothing.
    """

    def _turns(self, fold: Fold) -> Iterator[Turn]:
        for code, size in lowered_sizes(fold, self.ratio).items():
            if size < fold.sizes[code]:
                rarest = next(other for other in reversed(fold.by_size) if other != code)
                rows, part = fold.pair(code, rarest)
                sampler = self.fresh()
                sampler.ratio = fold.sizes[rarest] / size
                yield Turn(sampler, part, rows, code)
