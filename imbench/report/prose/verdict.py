"""A few plain sentences: who leads, and whether the lead is shown."""

from collections import Counter

import numpy as np

from imbench.report.comparison import against_control
from imbench.report.lead import Lead, lead_of, leaders, other_input
from imbench.report.power import design_warnings
from imbench.report.prose.words import listing, p_equals, plural
from imbench.report.scores import Scores, Standing
from imbench.report.stats.ranks import ranks
from imbench.report.tables.layout import number_style


def verdict(scores: Scores) -> list[str]:
    paragraphs = []
    for metric in scores.metrics:
        for part in scores.parts:
            for each in part.comparisons:
                standing = each.standing(metric)
                paragraphs.append(f"{each.scope.after(standing.metric.heading)}: {_on_metric(each, standing)}")
            paragraphs += over_all_classifiers(part, part.standing(metric))
    return cautions(scores) + paragraphs + design_warnings(scores.experiment, scores.by)


def cautions(scores: Scores) -> list[str]:
    """What must be known before any number is believed."""
    if not scores.gaps:
        return _give_aways(scores)
    kinds = Counter(outcome.gap.kind for _, _, outcome in scores.each_outcome() if outcome.gap)
    return [
        *_give_aways(scores),
        f"The results are incomplete: of {plural(len(scores.datasets) * len(scores.methods), 'cell')}, "
        f"{listing([f'{count} {kind}' for kind, count in kinds.items()])}. "
        "A method is ranked only if it has every result that another has.",
    ]


def over_all_classifiers(part: Scores, standing: Standing) -> list[str]:
    if len(part.comparisons) == 1 or not standing.ranked:
        return []
    first = listing([part.labels[method] for method in leaders(standing)], 3)
    subject = part.scope.after(f"{standing.metric.heading} over all classifiers")
    return [f"{subject}: first place goes to {first}. The tests are made within each classifier."]


def _give_aways(scores: Scores) -> list[str]:
    named = [
        f"{listing([repr(name) for name in dataset.give_aways], 6)} in {dataset.name}"
        for dataset in scores.experiment.datasets
        if dataset.give_aways
    ]
    if not named:
        return []
    return [
        f"The class is given away by {'; '.join(named)}. If that is known only after the outcome, "
        "these scores are false: list it under drop."
    ]


def _on_metric(scores: Scores, standing: Standing) -> str:
    if not standing.ranked:
        return "no method has all its results, so none is ranked."
    leader = standing.order[0]
    where = scores.where(standing)
    mean = f"{standing.overall_mean(leader):{number_style(standing)}}"
    if len(standing.ranked) == 1:
        alone = "" if len(scores.methods) == 1 else " No other method has all its results."
        return f"{scores.labels[leader]} has a mean of {mean} {where}.{alone}"
    rank = standing.mean_ranks[leader]
    level = [scores.labels[method] for method in leaders(standing)]
    figure = f"a mean rank of {rank:.2f}" if len(standing.sets) > 1 else f"a mean of {mean}"
    if len(level) > 1:
        sentences = [f"no method leads. {listing(level, 3)} tie for first, with {figure} {where}."]
    else:
        sentences = [f"{level[0]} leads, with {figure} {where}.", _is_lead_shown(scores, standing, leader)]
    sentences += [_on_control(scores, standing, leader), _on_repeats(scores, standing)]
    return " ".join(filter(None, sentences))


def _is_lead_shown(scores: Scores, standing: Standing, leader: int) -> str:
    lead = lead_of(scores, standing)
    if not lead:
        return "The lead cannot be tested on these folds."
    sentences = [_significance(scores, standing, lead), _on_input(scores, leader, lead)]
    if lead.by_family:
        sentences.append(
            f"The lead over {_named(scores, lead.by_family)} is significant, but does not hold with each family of "
            "data sets averaged into one."
        )
    if ahead := [method for method, test in lead.tests.items() if test.mark == "better"]:
        sentences.append(f"Taken as a pair, the leader is significantly behind {_named(scores, ahead)}.")
    return " ".join(filter(None, sentences))


def _named(scores: Scores, methods: list[int], most: int = 4) -> str:
    return listing([scores.labels[method] for method in methods], most)


def _significance(scores: Scores, standing: Standing, lead: Lead) -> str:
    tests = lead.tests
    name = "Wilcoxon" if len(standing.sets) > 1 else "corrected t-test"
    others = [method for method in tests if method not in lead.shown]
    p_values = [test.holm_p for test in tests.values()]
    if not others:
        most = p_equals(max(p_values)) + (" at most" if len(tests) > 1 and max(p_values) >= 0.001 else "")
        whom = "every other method" if len(standing.ranked) == len(scores.methods) else "the other ranked methods"
        return f"The lead is shown: it is significant over {whom} ({name} with Holm, {most})."
    if lead.shown:
        how = "holds" if lead.withheld else "is significant"
        return (
            f"The lead is shown only in part: it {how} over {_named(scores, lead.shown)}, "
            f"but not over {_named(scores, others, 8)} ({name} with Holm)."
        )
    if any(test.mark != "same" for test in tests.values()):
        return "The lead is not shown."
    least = p_equals(min(p_values)) + (" at best" if len(tests) > 1 else "")
    return f"The lead is not shown to be significant ({name} with Holm, {least})."


def _on_input(scores: Scores, leader: int, lead: Lead) -> str:
    if not lead.unequal:
        return ""
    methods, datasets = scores.experiment.methods, scores.experiment.datasets
    pairs = [(m, d) for m, sets in lead.unequal.items() for d in sets]
    what = sorted({form for m, d in pairs for form in other_input(methods[leader], methods[m], datasets[d])})
    who = listing(list(dict.fromkeys(scores.labels[m] for m, _ in pairs)), 4)
    sets = [scores.datasets[d] for d in sorted({d for _, d in pairs})]
    those = "that data set" if len(sets) == 1 else "those data sets"
    sentence = f"On {listing(sets, 4)}, {who} got different input than the leader ({listing(what)} in another form)"
    if lead.by_input:
        return (
            f"{sentence}, and the lead over {_named(scores, lead.by_input)} does not hold without {those}. "
            "With encode: onehot, all methods get the same columns."
        )
    return f"{sentence}; what is shown also holds without {those}." if lead.shown else f"{sentence}."


def _on_control(scores: Scores, standing: Standing, leader: int) -> str:
    control = standing.control
    if control is None or control == leader:
        return ""
    if control not in standing.ranked:
        return f"The control, {scores.labels[control]}, lacks a result, so nothing is tested against it."
    place = 1 + sum(rank < standing.mean_ranks[control] for rank in standing.mean_ranks.values())
    marks = Counter(test.mark for test in against_control(scores, standing).values())
    sentence = f"The control, {scores.labels[control]}, takes place {place} of {len(standing.ranked)}"
    if marks["better"] or marks["worse"]:
        sentence += f"; it is significantly ahead of {plural(marks['worse'], 'method')} and behind {marks['better']}"
    return f"{sentence}."


def _on_repeats(scores: Scores, standing: Standing) -> str:
    samples = [[scores.outcomes[d][m].samples[standing.name] for m in standing.ranked] for d in standing.sets]
    repeats = min(len(row[0]) for row in samples)
    by_repeat = np.array([np.array(row)[:, :repeats].mean(axis=2) for row in samples]).transpose(2, 0, 1)
    mean_ranks = ranks(standing.sign * by_repeat).mean(axis=1)
    firsts = (mean_ranks == mean_ranks.min(axis=1, keepdims=True)).sum(axis=0)
    if firsts.max() == repeats:
        return ""
    often = [
        f"{scores.labels[standing.ranked[m]]} in {firsts[m]}" for m in np.argsort(-firsts, stable=True) if firsts[m]
    ]
    if len(often) > 3:
        often[2:] = [f"{len(often) - 2} other methods at least once"]
    ties = " (a tie counts for each)" if firsts.sum() > repeats else ""
    return f"The winner changes between the {repeats} repeats: {listing(often)}{ties}."
