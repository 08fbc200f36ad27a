"""Auditing an experiment from Python."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from imbench.api import carry_out
from imbench.auditing.export import Records, claim_records, score_records
from imbench.auditing.runner import Audit
from imbench.experiment.config import ConfigSource
from imbench.experiment.runner import Ending


def audit(
    config: ConfigSource,
    *,
    out: str | Path | None = None,
    jobs: int | None = None,
    overrides: Sequence[str] = (),
    quick: bool = False,
    fresh: bool = False,
    scheduler: str | None = None,
) -> "AuditResults":
    """Do what `imbench audit` does. The parameters, notes, warnings and errors are those of `imbench.run`."""
    return AuditResults(*carry_out(Audit, config, out, jobs, overrides, quick, fresh, scheduler))


class AuditResults:
    """A finished audit. It prints as its answer and main tables.

    Attributes
    ----------
    folder : Path
        The audit's own, inside the run's.
    failures : list
        Each with `dataset`, `method` and `error`.
    fits_done, fits_reused : int
        Sound and flawed ones together.
    """

    def __init__(self, audit: Audit, ending: Ending) -> None:
        self._comparisons, self._tables = audit.comparisons, ending.tables
        self.folder, self.failures = audit.place.folder, ending.failures
        self.fits_done = audit.plan.fits_to_do + audit.flawed_plan.fits_to_do
        self.fits_reused = audit.plan.fits_reused + audit.flawed_plan.fits_reused

    def __repr__(self) -> str:
        return self._tables

    def summary(self) -> pd.DataFrame:
        """The mean of each data set, method, metric and protocol."""
        return _frame(score_records(self._comparisons)).astype({"mean": float})

    def claims(self) -> pd.DataFrame:
        """A row per claim and protocol, with its result and what was found."""
        return _frame(claim_records(self._comparisons))


def _frame(records: Records) -> pd.DataFrame:
    columns, rows = records
    return pd.DataFrame(rows, columns=columns)
