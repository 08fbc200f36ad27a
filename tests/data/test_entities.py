"""Groups, codes, give-aways and the class column, as the values show them."""

import numpy as np
import pandas as pd
import pytest
import yaml

from imbench.data.loading import load_dataset
from tests.data.helpers import CASES, SHIPPED, imbench, load, roles, table, write


def same_partition(groups, keys):
    return groups is not None and (pd.factorize(groups)[0] == pd.factorize(np.asarray(keys))[0]).all()


def visits(people=150, each=4, seed=0):
    """Each person has traits and a class, and the rows are shuffled."""
    rng = np.random.default_rng(seed)
    who = rng.permutation(np.repeat(np.arange(people), each))
    frame = pd.DataFrame(rng.normal(size=(people, 3))[who] + rng.normal(0, 0.1, (len(who), 3)), columns=list("abc"))
    frame.insert(0, "k", rng.choice(10**6, people, replace=False)[who])
    return frame.assign(y=(rng.random(people) < 0.25).astype(int)[who])


@pytest.mark.parametrize("name", ["", "index", "rownames", "weight"])
def test_a_saved_index_is_left_out(name):
    data = load(name + (CASES / "saved-index.csv").read_text())
    assert [feature.name for feature in data.features] == ["a", "b"]


@pytest.mark.parametrize("name", ["patient_nbr", "cc_num", "height"])
@pytest.mark.parametrize("spell", [int, "P-{}".format, lambda number: 4 * 10**18 + number // 1000 * 3 + number % 997])
@pytest.mark.parametrize("case", ["patient-nbr.csv", "long-ids-in-a-frame.csv"])
def test_people_are_the_groups_under_any_name(case, name, spell):
    frame = pd.read_csv(CASES / case)
    people = frame.pop(frame.columns[0])
    frame.insert(1, name, [spell(number % 10**7 * (1 if "nbr" in case else 1000)) for number in people])
    for source in (frame, write(frame.to_csv(index=False))):
        data = load_dataset(source)
        assert roles(data)[name] == "groups" and same_partition(data.groups, frame[name])


def test_a_first_column_without_a_name_is_an_index_however_thin():
    assert roles(load(table(60, **{"": lambda row: row**3 * 7919 % 90_001})))["column0"] == "identifier"


def test_people_who_share_only_their_class_are_groups_also_if_numbered_class_by_class():
    frame = visits().assign(**dict(zip("abc", np.random.default_rng(1).normal(size=(3, 600)), strict=True)))
    assert same_partition(load_dataset(frame).groups, frame.k)
    frame = frame.sort_values(["y", "k"])
    frame["k"] = pd.factorize(frame.k)[0]
    assert same_partition(load_dataset(frame).groups, frame.k)


def test_people_are_found_in_a_table_that_has_to_be_sampled():
    frame = visits(9_000, 3).assign(y=np.random.default_rng(1).random(27_000) < 0.1)
    assert same_partition(load_dataset(frame).groups, frame.k)


def test_a_named_index_of_people_is_the_groups():
    frame = visits().set_index("k")
    assert same_partition(load_dataset(frame).groups, frame.index)
    assert load_dataset(frame, groups="none").groups is None


def test_a_trait_of_the_people_stays_a_feature():
    frame = visits().rename(columns={"k": "patient"})
    frame.insert(0, "income", frame.patient * 7919 % 90_001)
    assert list(roles(load_dataset(frame)).values())[:2] == ["numeric", "groups"]


def test_beside_the_people_a_number_that_shares_only_the_class_stays_a_feature():
    frame = visits()
    minutes = np.random.default_rng(0).permutation(200)[np.arange(600) % 150 // (1 + 2 * frame.y) + 150 * frame.y]
    data = load_dataset(frame.assign(minutes=minutes, **{f"t{k}": frame.a * k for k in range(1, 5)}), target="y")
    assert roles(data)["minutes"] == "numeric" and same_partition(data.groups, frame.k)


def test_two_entities_are_joined_unless_that_ties_the_table_together():
    frame = visits().rename(columns={"k": "patient"})
    family = pd.factorize(frame.patient)[0] // 2
    assert same_partition(load_dataset(frame.assign(family_id=family), target="y").groups, family)
    data = load_dataset(frame.assign(doctor_id=np.arange(600) % 50), target="y")
    assert roles(data)["doctor_id"] == "repeated identifier" and same_partition(data.groups, frame.patient)


def test_one_slip_in_an_order_number_does_not_compete_with_the_customer():
    data = load_dataset(CASES / "one-repeated-id.csv")
    assert roles(data)["order_id"] == "identifier"
    assert same_partition(data.groups, pd.read_csv(CASES / "one-repeated-id.csv").customer_id)


def test_groups_none_finds_none_unless_a_column_has_that_name():
    data = load_dataset(visits(), groups="none")
    assert data.groups is None and roles(data)["k"] == "numeric"
    assert roles(load(table(none=[1, 2, 3]), groups="none"))["none"] == "groups"
    config = imbench("init", CASES / "patient-nbr.csv", "--groups", "none").stdout
    assert yaml.safe_load(config)["datasets"][0]["groups"] == "none"
    assert "same 'patient_nbr'" not in imbench("run", "patient-nbr.yaml", "--dry-run").stdout


@pytest.mark.parametrize("options", [{}, {"groups": "patient"}])
def test_a_group_is_one_whatever_its_spelling(options):
    data = load_dataset(CASES / "group-spelt-two-ways.csv", **options)
    assert same_partition(data.groups, pd.read_csv(CASES / "group-spelt-two-ways.csv").patient)
    padded = load(table(60, patient=lambda row: f"{row // 3:0{1 + row % 2 * 3}}"), **options)
    assert padded.fingerprint == load(table(60, patient=lambda row: row // 3), **options).fingerprint


def test_a_code_with_many_rows_for_each_value_is_nominal():
    data = load_dataset(CASES / "code-named-id.csv")
    assert data.groups is None and data.levels.tolist() == [26, 0, 0]


def test_an_arff_files_row_numbers_are_left_out_unless_it_lists_them_as_inputs():
    head = "@relation r\n@attribute n numeric\n@attribute x numeric\n@attribute c {no, yes}\n"
    rows = "@data\n" + table(n=lambda row: row).partition("\n")[2]
    assert roles(load(head + rows))["n"] == "identifier"
    assert roles(load(head + "@inputs n, x\n" + rows))["n"] == "numeric"


# autos lists the variants of one car, which share a weight and an engine, and so are taken for groups.
@pytest.mark.parametrize("path", sorted({*SHIPPED.glob("*.dat")} - {SHIPPED / "autos-multi.dat"}), ids=lambda p: p.stem)
def test_a_keel_set_as_a_plain_table_keeps_its_features_and_gains_no_groups(path):
    known = load_dataset(path)
    plain = load_dataset(pd.DataFrame(known.X, columns=[feature.name for feature in known.features]).assign(y=known.y))
    assert plain.X.shape == known.X.shape and plain.groups is None


@pytest.mark.parametrize(
    "leak",
    [
        lambda y, noise: y * 10 + noise,
        lambda y, noise: np.where(y, noise, np.nan),
        lambda y, noise: np.where(y, 2, 1 + 2 * (noise > 0)),
        lambda y, noise: np.where(y, "closed", np.where(noise > 0, "active", "open")),
    ],
    ids=["a cut", "being missing", "a middle value", "a level"],
)
def test_a_give_away_is_named_and_stays_a_feature(leak):
    frame = visits().drop(columns="k")
    data = load_dataset(frame.assign(later=leak(frame.y, frame.a), strong=2 * frame.y + frame.b), target="y")
    assert data.give_aways == ["later"] and len(data.features) == 5


def test_flags_that_give_the_class_away_together_are_named():
    frame = visits().drop(columns="k")
    flags = {"heat": frame.y * (frame.a > 0), "wear": frame.y * (frame.a <= 0)}
    assert load_dataset(frame.assign(**flags), target="y").give_aways == ["heat", "wear"]
    assert load_dataset(frame.assign(heat=flags["heat"]), target="y").give_aways == []


@pytest.mark.parametrize("command", ["describe", "init"])
def test_the_commands_name_a_give_away_and_state_a_guess_of_the_class(command):
    assert "given away by 'cause'" in imbench(command, CASES / "outcome-column.csv").stdout
    text = imbench(command, CASES / "last-column.csv").stdout
    assert "last column, 'RNF'. That is a guess" in text and "two values: Machine failure" in text
