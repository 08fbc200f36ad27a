"""The baselines that look at no feature."""

from dataclasses import replace

import numpy as np

from imbench.methods.context import Context
from imbench.methods.fold import Fold
from imbench.methods.sampler import Resampling, Sampler
from imbench.methods.sampling.oversampler import OverSampler
from imbench.methods.sampling.quotas import negatives_to_keep
from imbench.methods.sampling.undersampler import UnderSampler
from imbench.methods.traits import Traits


class NoSampler(Sampler):
    """No resampling: the training rows as they are."""

    @property
    def traits(self) -> Traits:
        return Traits(missing=True, nominal="either", any_unit=True, cost=0)

    def _resample(self, fold: Fold, context: Context) -> Resampling:
        return Resampling.of(fold)


class RandomOverSampler(OverSampler):
    """Random oversampling: copies of positive rows, drawn with replacement.

    Parameters
    ----------
    ratio, factor : float
        Positives per negative afterwards, or else the number to multiply the positives by.
    """

    @property
    def traits(self) -> Traits:
        return replace(super().traits, nominal="either", any_unit=True)

    def _oversample(self, fold: Fold, count: int, context: Context) -> Resampling:
        copies = fold.positive_rows[context.rng.integers(len(fold.positive_rows), size=count)]
        return Resampling.of(fold, kept=np.concatenate([np.arange(len(fold)), copies]))


class RandomUnderSampler(UnderSampler):
    """Random undersampling: every positive row, and negative ones drawn without replacement.

    Parameters
    ----------
    ratio : float
        Positives per negative afterwards.
    """

    @property
    def traits(self) -> Traits:
        return replace(super().traits, nominal="either", any_unit=True)

    def _resample(self, fold: Fold, context: Context) -> Resampling:
        negatives = context.rng.choice(fold.negative_rows, negatives_to_keep(fold, self.ratio), replace=False)
        return with_negatives(fold, negatives)


def with_negatives(fold: Fold, negatives: np.ndarray) -> Resampling:
    """Keep all positives and these rows, in the fold's order."""
    return Resampling.of(fold, kept=np.sort(np.concatenate([fold.positive_rows, negatives])))
