"""Static-SMOTE."""

from imbench.methods.context import Context
from imbench.methods.estimator import Count
from imbench.methods.fold import Fold
from imbench.methods.sampler import Resampling, Sampler
from imbench.methods.sampling.by_class import ANY_CLASSES, in_turns
from imbench.methods.sampling.smote import SMOTE
from imbench.methods.traits import Traits


class StaticSMOTE(Sampler):
    """Static-SMOTE: as many times as there are classes, SMOTE doubles the class that is then the smallest.

    Fernández-Navarro, Hervás-Martínez and Gutiérrez, "A dynamic over-sampling procedure based on sensitivity for
    multi-class problems", 2011, as multi-imbalance has it. Only given rows are parents. It takes no `ratio`, and may
    leave the classes far from balanced.

    Parameters
    ----------
    k_neighbors : int
        A seed's partner is one of this many nearest rows of its class.
    """

    k_neighbors: Count = 5

    @property
    def traits(self) -> Traits:
        return ANY_CLASSES

    def _resample(self, fold: Fold, context: Context) -> Resampling:
        sizes = {code: fold.sizes[code] for code in reversed(fold.by_size)}
        for _ in range(len(sizes)):
            sizes[min(sizes, key=sizes.__getitem__)] *= 2
        return in_turns(fold, SMOTE(k_neighbors=self.k_neighbors).turns_up_to(fold, sizes), context)
