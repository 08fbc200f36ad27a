"""LIUBoost."""

from dataclasses import replace

import numpy as np

from imbench.methods.classifier import Classifier
from imbench.methods.ensemble.rusboost import UndersampledBoosting
from imbench.methods.estimator import Count
from imbench.methods.fold import Fold
from imbench.methods.geometry.neighbours import neighbours_in_fold
from imbench.methods.traits import Traits


class LIUBoostClassifier(UndersampledBoosting):
    """LIUBoost: boosting with random undersampling, in which a row's neighbours set how fast its weight moves.

    Ahmed, Rayhan, Mahbub, Jani, Shatabda and Farid (2017). Reconstructed, and not checked against that paper:
    a wrong row's weight is multiplied by exp(α·W⁺) and a right row's by exp(−α·W⁻), where W⁺ and W⁻ are 1 over the
    number of its neighbours of its own and of the other class, each taken as at least 1.
    α = ½·ln((1 + Σ right D·W⁻ − Σ wrong D·W⁺)/(1 − Σ right D·W⁻ + Σ wrong D·W⁺)).

    Parameters
    ----------
    ratio : float
        Positives per negative in each round.
    k_neighbors : int
    """

    _measures_distances = True

    k_neighbors: Count = 5

    @property
    def traits(self) -> Traits:
        return replace(super().traits, two_classes=True)

    def _losses(self, member: Classifier, fold: Fold) -> np.ndarray:
        if_wrong, if_right = fold.shared(("liuboost losses", self.k_neighbors), lambda: self._possible_losses(fold))
        return np.where(member.predict_rows(fold.X).labels == fold.y, if_right, if_wrong)

    def _possible_losses(self, fold: Fold) -> tuple[np.ndarray, np.ndarray]:
        """With these, the loop's vote and update are the ones above."""
        alike = fold.y[neighbours_in_fold(fold, self.k_neighbors)] == fold.y[:, None]
        plus, minus = 1 / np.maximum(alike.sum(axis=1), 1), 1 / np.maximum((~alike).sum(axis=1), 1)
        return (1 + plus) / 2, (1 - minus) / 2
