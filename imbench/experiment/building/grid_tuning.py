"""`tune:` at the top of a config, which the methods of the grid share."""

from collections.abc import Collection

from imbench.experiment.config.node import Node
from imbench.methods.classifier import Classifier
from imbench.methods.tuning.assignment import check_path, path_of


class GridTuning:
    """Each method gets the same search, over those parameters of the space that it has."""

    def __init__(self, entries: dict[str, Node]) -> None:
        self._tune = entries.get("tune")
        self._space: dict[str, Node] = {}
        self._used: set[str] = set()
        self._lacks: dict[str, list[str]] = {}
        if self._tune is None:
            return
        space = self._tune.mapping().get("space")
        if space is None or not space.value:
            self._tune.refuse("`tune` needs a `space`, such as {classifier.C: [1, 10, 100]}.")
        self._space = space.mapping()
        for step in ("sampler", "classifier"):
            if step in self._space and f"{step}s" in entries:
                self._space[step].refuse(f"the {step} is both listed under `{step}s` and tuned. Keep one.")

    def row_for(self, method: Classifier, swept: dict[str, Collection[str]]) -> dict[str, Node]:
        """What a named method would write. `swept` has the names of each step's swept parameters."""
        own = {name: values for name, values in self._space.items() if self._has(method, name)}
        if self._tune is None or not own:
            return {}
        for name, values in own.items():
            if path_of(name)[-1] in swept.get(path_of(name)[0], ()):
                values.refuse(f"'{name}' is both swept and tuned. Keep one.")
        self._used |= own.keys()
        options = self._tune.mapping()
        return {"tune": self._tune.holding(options | {"space": options["space"].holding(own)})}

    def check_used(self) -> None:
        for name, values in self._space.items():
            if name in self._used:
                continue
            if name not in self._lacks:
                values.refuse("`tune` at the top is for a grid, and there is none. Put it inside each method.")
            hints = (problem[problem.find(" Did you") :] for problem in self._lacks[name] if " Did you" in problem)
            hint = next(hints, " `imbench describe METHOD` shows its parameters.")
            values.refuse(f"no method of the grid has the parameter '{name}'.{hint}")

    def _has(self, method: Classifier, name: str) -> bool:
        """The parameter of a step that is itself searched for goes with that step."""
        path = path_of(name)
        for step in self._space:
            if len(above := path_of(step)) < len(path) and path[: len(above)] == above:
                return self._has(method, step)
        try:
            check_path(method, name)
        except ValueError as error:
            self._lacks.setdefault(name, []).append(str(error))
            return False
        return True
