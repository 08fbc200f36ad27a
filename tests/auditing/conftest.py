import pytest

from tests.experiment.conftest import project  # noqa: F401


@pytest.fixture
def no_figures(monkeypatch):
    """Drawing takes longer than these audits do."""
    monkeypatch.setattr("imbench.auditing.export.pictures", lambda comparisons, folder: {})
