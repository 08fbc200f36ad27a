"""What the means over repeats might be with another seed."""

import numpy as np

DRAWS = 4000


def redrawn_means(repeats: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Draws from the multivariate t distribution of the means along the last axis, on a new last axis.

    All values share each draw's weights, so methods that rise and fall together stay together. The gap between any
    two then follows the t distribution of their paired test. One repeat shows no noise.
    """
    n = repeats.shape[-1]
    means = repeats.mean(axis=-1, keepdims=True)
    if n == 1:
        return means.repeat(DRAWS, axis=-1)
    weights = rng.normal(size=(n, DRAWS)) / np.sqrt(n * rng.chisquare(n - 1, DRAWS))
    return means + (repeats - means) @ weights
