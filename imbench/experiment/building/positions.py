"""A column's position in a class's parameters is the one that `describe` shows, or the config is refused."""

from typing import Any

from imbench.data.dataset import Dataset
from imbench.errors import InputError
from imbench.methods.adapters.positions import positions_in


def check_positions(method: str, definition: dict[str, Any], data: Dataset) -> None:
    features = [feature.name for feature in data.features]
    for position in positions_in(definition, len(data.columns)):
        name = data.columns[position].name
        if name not in features:
            problem = "which is no feature. Give a feature's position, as `imbench describe` shows it"
        elif features.index(name) != position:
            before = next(column.name for column in data.columns if column.name not in features)
            problem = f"but the class gets the features alone. Move '{before}' behind them in the table"
        elif definition.get("encode") == "onehot" and data.nominal:
            problem = "but `encode: onehot` moves the columns. Give this method `encode: native`"
        else:
            continue
        raise InputError(f"{data.source or data.name}: {method} points at column {position}, '{name}', {problem}.")
