"""How a run tells of itself without printing."""


class Observer:
    """This one ignores everything. Its methods are called from the thread that started the run."""

    lines_left = 45
    """Of the one screen that a run may fill. The results get what the notes leave."""

    def note(self, sentence: str) -> None:
        """Something that the user should know."""

    def progress(self, fits: int, total: int, share_of_work: float, seconds_left: float | None) -> None:
        """Called at the start, several times a second, and once with `fits == total`.

        `seconds_left` is None until every method has been timed.
        """
