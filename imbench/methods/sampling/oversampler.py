"""What all oversamplers share: how many positives they aim for."""

from typing import Annotated

from pydantic import Field

from imbench.methods.context import Context
from imbench.methods.fold import Fold
from imbench.methods.parameters import ParameterError
from imbench.methods.sampler import Resampling, Sampler
from imbench.methods.sampling.quotas import Ratio, shortfall, whole


class OverSampler(Sampler):
    """A subclass writes `_oversample`, which is called only where rows are missing.

    Parameters
    ----------
    ratio : float
        The rarer class over the commoner one afterwards. One that is already met changes nothing.
    factor : float, optional
        In place of `ratio`: multiply the rarer class by this.
    """

    ratio: Ratio = 1.0
    factor: Annotated[float, Field(ge=1, le=1000)] | None = None

    def check_parameters(self) -> None:
        super().check_parameters()
        if self.factor is not None and self.ratio != 1:
            raise ParameterError("factor", "and 'ratio' both say how many rows to make. Give one of them")

    def _oversample(self, fold: Fold, count: int, context: Context) -> Resampling:
        raise NotImplementedError

    def _resample(self, fold: Fold, context: Context) -> Resampling:
        count = self._missing(fold, fold)
        return self._oversample(fold, count, context) if count else Resampling.of(fold)

    def _missing(self, given: Fold, clean: Fold) -> int:
        """The positives that `clean`, which is what is left of `given`, lacks."""
        if self.factor is None:
            return shortfall(clean, self.ratio)
        return whole(self.factor * len(given.positive_rows)) - len(clean.positive_rows)
