"""Give each column of a table its role, and so make a data set of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from imbench.data.columns import identifiers
from imbench.data.columns.kinds import as_matrix, codes_of, days_of, kind_of, levels_of, numbers_of, times_of
from imbench.data.columns.labels import Labels, split_classes
from imbench.data.columns.numbers import is_number
from imbench.data.dataset import ColumnRole, Dataset, Feature
from imbench.data.formats.layout import CLASS_NAMES
from imbench.data.formats.markers import advice, likely_markers
from imbench.data.formats.table import ColumnName, RawTable, find_column, gist, quoted, tidy
from imbench.data.limits import MAX_LEVELS
from imbench.errors import InputError

REPEATED_IDENTIFIER = "repeated identifier"


@dataclass(frozen=True)
class Roles:
    """What the user says of the columns. The rest is found from the cells."""

    target: ColumnName | None = None
    positive: Labels = None
    negative: Labels = None
    groups: ColumnName | None = None
    time: ColumnName | None = None
    drop: Sequence[ColumnName] = ()
    keep: Sequence[ColumnName] = ()
    categorical: Sequence[ColumnName] = ()
    missing: Sequence[str | float] = ()

    @property
    def markers(self) -> frozenset[str]:
        return frozenset(tidy(str(marker)) for marker in self.missing)

    def text_columns(self, names: Sequence[str]) -> list[int]:
        """In a label, a group or a category, 01 is not 1."""
        columns = (-1 if self.target is None else self.target, self.groups, *self.categorical)
        found = (find_column(names, column) for column in columns if column is not None)
        return [position for position in found if position is not None]


@dataclass(frozen=True)
class _Reading:
    """A column's role, with its values if it can be a feature, and what the user should hear of it."""

    role: str
    feature: Feature | None = None
    values: np.ndarray | None = None
    note: str = ""


def build_dataset(table: RawTable, roles: Roles, name: str) -> Dataset:
    if len(table.names) < 2:
        raise InputError(f"{table.source}: has one column. Separate the values by commas, semicolons, tabs or spaces.")
    if not len(table):
        raise InputError(f"{table.source}: has no data rows. Export the data again.")
    target = _target(table, roles)
    groups, time = (
        None if column is None else table.position(column, key)
        for key, column in (("groups", roles.groups), ("time", roles.time))
    )
    readings = _read_columns(table, roles, target, groups, time)
    group_codes = None if groups is None else _group_codes(table, groups, strict=True)
    repeated = [position for position, each in enumerate(readings) if each.role == REPEATED_IDENTIFIER]
    if groups is None and len(repeated) == 1:
        note = (
            f"Rows with the same {quoted(table.names[repeated[0]])} stay on one side of every split. `drop` ends that."
        )
        readings[repeated[0]], group_codes = (
            _Reading("groups", note=note),
            _group_codes(table, repeated[0], strict=False),
        )
    classes = split_classes(table, target, roles.positive, roles.negative)
    features = [(each.feature, each.values) for each in readings if each.feature and each.values is not None]
    if not features:
        left_out = " ".join(each.note for each in readings if each.note) or "Take a column out of `drop`."
        raise InputError(f"{table.source}: has no column left to learn from. {left_out}")
    notes = table.notes + classes.notes + [each.note for each in readings if each.note]
    if roles.target is None and not table.outputs:
        notes += _doubts_about_last_column(table)
    rows = np.flatnonzero(classes.y >= 0).astype(np.int64)
    used = slice(None) if len(rows) == len(table) else rows
    return Dataset(
        name=name,
        X=as_matrix([values[used] for _, values in features]),
        y=classes.y[used],
        features=tuple(feature for feature, _ in features),
        positive_label=", ".join(classes.positive),
        negative_label=", ".join(classes.negative),
        rows=rows,
        source=table.source,
        groups=None if group_codes is None else group_codes[used],
        times=None if time is None else _times(table, time)[used],
        notes=tuple(notes),
        columns=tuple(ColumnRole(name, each.role) for name, each in zip(table.names, readings, strict=True)),
        markers=roles.markers,
    )


def _target(table: RawTable, roles: Roles) -> int:
    if roles.target is not None:
        return table.position(roles.target, "target")
    if len(table.outputs) > 1:
        raise InputError(f"{table.source}: @outputs lists {len(table.outputs)} columns. Name one as `target`.")
    return table.outputs[0] if table.outputs else len(table.names) - 1


def _doubts_about_last_column(table: RawTable) -> list[str]:
    if table.format == "headerless":
        return ["There is no header, so the last column is taken as the class. `target` names another."]
    likely = [name for name in table.names if name.casefold() in CLASS_NAMES]
    if not likely or table.names[-1] in likely:
        return []
    return [f"The class is the last column, {quoted(table.names[-1])}. If it is {quoted(likely[0])}, set `target`."]


def _read_columns(table: RawTable, roles: Roles, target: int, groups: int | None, time: int | None) -> list[_Reading]:
    drop, keep, categorical = (
        {table.position(column, key) for column in columns}
        for key, columns in (("drop", roles.drop), ("keep", roles.keep), ("categorical", roles.categorical))
    )
    for key, others in (("drop", drop), ("keep", keep), ("groups", {groups}), ("time", {time})):
        if target in others:
            raise InputError(f"{table.source}: {quoted(table.names[target])} is both the `target` and under `{key}`.")
    if both := drop & keep:
        raise InputError(f"{table.source}: {quoted(table.names[min(both)])} is under both `drop` and `keep`.")
    positions = range(len(table.names))
    inputs = set(positions) - set(table.outputs) if table.inputs is None else set(table.inputs)
    settled = {position: "not an input" for position in positions if position not in inputs}
    settled |= dict.fromkeys(drop, "dropped")
    settled |= {position: role for position, role in ((time, "time"), (groups, "groups")) if position is not None}
    settled = {position: role for position, role in settled.items() if position not in keep} | {target: "target"}
    only_feature = len(settled) == len(positions) - 1 and table.format != "keel"
    return [
        _Reading(settled[position])
        if position in settled
        else _read_column(table, position, position in categorical, position in keep, only_feature)
        for position in positions
    ]


def _read_column(table: RawTable, position: int, categorical: bool, kept: bool, only_feature: bool) -> _Reading:
    name, column, declared = table.names[position], table.columns[position], table.declared.get(position)
    kind = "nominal" if categorical else kind_of(table, position)
    trusted = kept or categorical or only_feature or (table.format == "keel" and declared and declared.kind != "string")
    if kind == "date" and not (kept or only_feature):
        return _left_out(name, "date", "it holds dates, which can order the folds as `cv: {time: ...}`")
    if not trusted and identifiers.is_named_as_one(name, column):
        if not identifiers.repeats(column):
            return _left_out(name, "identifier", "its name says that it is an identifier")
        return _Reading(
            REPEATED_IDENTIFIER, note=f"Column {quoted(name)} is left out: it is an identifier that repeats."
        )
    if kind == "nominal":
        return _read_nominal(table, position, bool(trusted))
    values = days_of(table, position) if kind == "date" else numbers_of(table, position)
    if not trusted and np.isnan(values[0]) and np.isnan(values).all():
        return _Reading("empty", note=f"Column {quoted(name)} is left out: it is empty.")
    if not trusted and identifiers.is_running_number(values):
        return _left_out(name, "identifier", "it is a running number")
    return _Reading("numeric", Feature(name, is_date=kind == "date"), values)


def _read_nominal(table: RawTable, position: int, trusted: bool) -> _Reading:
    name, column = table.names[position], table.texts(position)
    if not trusted and identifiers.hardly_repeats(column):
        if 2 * sum(value.count(" ") > 1 for value in column.values) > len(column.values):
            return _left_out(name, "free text", "it is free text")
        return _left_out(name, "identifier", "its text hardly ever repeats")
    levels = levels_of(table, position)
    if len(levels) > MAX_LEVELS:
        raise InputError(
            f"{table.source}: column {quoted(name)} has {len(levels):,} levels, and the limit is {MAX_LEVELS:,}. "
            "List it under `drop`, or name it as `groups`."
        )
    note = ""
    if not trusted and (markers := _markers_among_numbers(levels)):
        note = f"Column {quoted(name)} is nominal, since it has {quoted(markers[0])} among numbers. {advice(markers)}"
    elif not trusted and identifiers.may_be_groups(column):
        note = (
            f"Column {quoted(name)} has {len(levels)} values with a few rows each. "
            "If they are patients, sites or the like, name it as `groups`."
        )
    elif not trusted and (twins := _twins(levels)):
        note = f"Column {quoted(name)} has both {twins}, which count as two levels. If they are one, spell them alike."
    return _Reading("nominal", Feature(name, levels or None), codes_of(table, position, levels), note)


def _markers_among_numbers(levels: Sequence[str]) -> list[str]:
    words = [level for level in levels if not is_number(level)]
    return words if len(words) < len(levels) and words == likely_markers(words) else []


def _twins(levels: Sequence[str]) -> str | None:
    first_spelling: dict[str, str] = {}
    pairs = ((first_spelling.setdefault(gist(level), level), level) for level in levels)
    return next((f"{quoted(first)} and {quoted(level)}" for first, level in pairs if first != level), None)


def _left_out(name: str, role: str, reason: str) -> _Reading:
    return _Reading(role, note=f"Column {quoted(name)} is left out: {reason}. `keep` makes it a feature.")


def _group_codes(table: RawTable, position: int, strict: bool) -> np.ndarray:
    """P7 and p7 are one group, since parting them could leak. Unless `strict`, a row without one is its own group."""
    column = table.texts(position)
    known = codes_of(table, position, levels_of(table, position))
    if strict:
        _refuse_missing(table, position, known, "group")
    places = {group: place for place, group in enumerate(sorted(set(map(gist, column.values))))}
    codes = column.mapped(np.array([places[gist(value)] for value in column.values], np.int64))
    return np.where(np.isnan(known), len(places) + np.arange(len(codes)), codes)


def _times(table: RawTable, position: int) -> np.ndarray:
    times = times_of(table, position)
    _refuse_missing(table, position, times, "time")
    return times + 0.0


def _refuse_missing(table: RawTable, position: int, values: np.ndarray, what: str) -> None:
    if np.isnan(values).any():
        raise table.refuse(int(np.isnan(values).argmax()), position, f"has no {what}. Fill it in, or delete the row.")
