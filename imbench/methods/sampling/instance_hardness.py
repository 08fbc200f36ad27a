"""Undersampling by how hard each negative is to classify."""

from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import Field

from imbench.methods.context import Context
from imbench.methods.estimator import ClassifierStep
from imbench.methods.fold import Fold
from imbench.methods.sampler import Resampling, Sampler
from imbench.methods.sampling.quotas import Ratio, negatives_to_keep
from imbench.methods.sampling.random import RandomUnderSampler, with_negatives
from imbench.methods.splits import assign_folds, most_folds, split_at
from imbench.methods.steps import as_classifier
from imbench.methods.traits import Traits


class InstanceHardnessThreshold(Sampler):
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

    ratio: Ratio = 1.0
    estimator: ClassifierStep = "random_forest"
    folds: Annotated[int, Field(ge=2)] = 5

    revision = 2

    @property
    def traits(self) -> Traits:
        scorer = as_classifier(self.estimator).traits
        return replace(
            super().traits,
            nominal=scorer.nominal,
            cost=self.folds * scorer.cost,
            cache_megabytes=scorer.cache_megabytes,
        )

    def _resample(self, fold: Fold, context: Context) -> Resampling:
        count = negatives_to_keep(fold, self.ratio)
        if count == len(fold.negative_rows):
            return Resampling.of(fold)
        n_folds = min(self.folds, most_folds(fold.y, fold.groups))
        if n_folds < 2:
            context.notes.fell_back("instance hardness fell back to random undersampling")
            return RandomUnderSampler(ratio=self.ratio).resample_fold(fold, context)
        ease = self._held_out_scores(fold, n_folds, context)[fold.negative_rows]
        return with_negatives(fold, fold.negative_rows[ease >= np.partition(ease, -count)[-count]])

    def _held_out_scores(self, fold: Fold, n_folds: int, context: Context) -> np.ndarray:
        """Each row's score for the negative class, from a model that did not see it."""
        assigned, scores = assign_folds(fold.y, n_folds, context.rng, fold.groups), np.empty(len(fold))
        for number in range(n_folds):
            train, test = split_at(assigned, number)
            model = as_classifier(self.estimator).fresh().fit_fold(fold.take(train), context.for_members())
            scores[test] = model.predict_rows(fold.X[test]).scores[:, 0]
        return scores
