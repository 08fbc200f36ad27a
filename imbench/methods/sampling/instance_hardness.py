"""Undersampling by how hard each negative is to classify."""

from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import Field

from imbench.methods.context import Context
from imbench.methods.estimator import ClassifierStep
from imbench.methods.fold import Fold
from imbench.methods.sampler import Resampling
from imbench.methods.sampling.quotas import lowered_sizes
from imbench.methods.sampling.random import RandomUnderSampler
from imbench.methods.sampling.undersampler import UnderSampler
from imbench.methods.splits import assign_folds, most_folds, split_at
from imbench.methods.steps import as_classifier
from imbench.methods.traits import Traits


class InstanceHardnessThreshold(UnderSampler):
    """Instance hardness threshold: keep the negatives that a cross-validated classifier is surest of.

    Smith, Martinez and Giraud-Carrier, "An instance level analysis of data complexity", 2014. As in imbalanced-learn,
    all negatives that tie at the threshold stay, so there may be many more than `ratio` asks for.

    Parameters
    ----------
    ratio : float
        Positives per negative to aim for.
    estimator : classifier
        It scores the rows.
    folds : int
        Inner folds, which keep groups together. With too few rows for two, negatives are dropped at random.
    """

    estimator: ClassifierStep = "random_forest"
    folds: Annotated[int, Field(ge=2)] = 5

    revision = 2

    @property
    def traits(self) -> Traits:
        scorer = as_classifier(self.estimator).traits
        return replace(
            super().traits,
            nominal=scorer.nominal,
            two_classes=scorer.two_classes,
            cost=self.folds * scorer.cost,
            cache_megabytes=scorer.cache_megabytes,
        )

    def _resample(self, fold: Fold, context: Context) -> Resampling:
        sizes = lowered_sizes(fold, self.ratio)
        if sum(sizes.values()) == len(fold):
            return Resampling.of(fold)
        in_commonest = (fold.y == fold.by_size[0]).astype(np.int64)  # so a tiny third class does not limit the folds
        n_folds = min(self.folds, most_folds(fold.y if fold.n_classes == 2 else in_commonest, fold.groups))
        if n_folds < 2:
            context.notes.fell_back("instance hardness fell back to random undersampling")
            return RandomUnderSampler(ratio=self.ratio).resample_fold(fold, context)
        ease, least = self._held_out_scores(fold, n_folds, context), np.zeros(fold.n_classes)
        for code, size in sizes.items():
            least[code] = np.partition(ease[fold.rows_by_class[code]], -size)[-size]
        return Resampling.of(fold, kept=np.flatnonzero(ease >= least[fold.y]))

    def _resample_each(self, fold: Fold, context: Context) -> Resampling:
        """One classifier scores all classes."""
        return self._resample(fold, context)

    def _held_out_scores(self, fold: Fold, n_folds: int, context: Context) -> np.ndarray:
        """Each row's score for its own class, from a model that did not see it."""
        assigned, scores = assign_folds(fold.y, n_folds, context.rng, fold.groups), np.empty(len(fold))
        for number in np.unique(assigned).tolist():
            train, test = split_at(assigned, number)
            model = as_classifier(self.estimator).fresh().fit_fold(fold.take(train), context.for_members())
            scores[test] = model.predict_rows(fold.X[test]).scores[np.arange(len(test)), fold.y[test]]
        return scores
