"""Fits the models of resolution, and writes roles.json and weights.json in core/labels/resolution.

uv run python benchmarks/labels/train.py CORPUS VERDICTS

VERDICTS is the file that teacher.py wrote. It also prints cross-validated scores on the training threads.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from cases import Case, read_cases
from figures import resolution_figures
from fitting import Example, fit_choice
from student import Student

from threadsift.labels.resolution.answers import answer_features
from threadsift.labels.resolution.choice import NONE_OF_THEM, WEIGHTS_FILE, Weights
from threadsift.labels.resolution.features import offer_features, report_options
from threadsift.labels.resolution.outcome import Model, Outcome, judge, report_chances
from threadsift.labels.resolution.replies import Reply, read_replies
from threadsift.labels.resolution.roles import ROLES_FILE, PhraseWeights
from threadsift.models.labels import RESOLVED

OUTPUT = Path(__file__).parents[2] / "core" / "labels" / "resolution"
FOLDS = 3

# Chosen by cross-validation on the cases that are trained on.
PENALTIES = {"report": 1.0, "offer": 1.0, "resolving_post": 10.0, "likely_answer": 3.0}
# How much a case counts for each model. People mark their own summing-up more often than the definitions credit it,
# so each ranker leans on its own kind of label.
IMPORTANCE = {
    "report": {"reference": 2.0, "training": 1.0},
    "offer": {"reference": 2.0, "training": 1.0},
    "resolving_post": {"reference": 2.0, "training": 1.0, "mark": 0.5},
    "likely_answer": {"reference": 0.15, "training": 0.15, "mark": 1.0},
}

Reading = tuple[Case, list[Reply]]


def read_all(cases: Sequence[Case], phrases: PhraseWeights) -> list[Reading]:
    return list(zip(cases, read_replies([case.talk for case in cases], phrases), strict=True))


def judge_all(cases: Sequence[Case], model: Model) -> list[tuple[Case, Outcome]]:
    return list(zip(cases, judge([case.talk for case in cases], model), strict=True))


def read_unseen(cases: Sequence[Case], phrases: PhraseWeights, unseen: Sequence[PhraseWeights]) -> list[Reading]:
    """The labelled threads, each read by phrase weights that did not learn from it, as a user's threads will be."""
    readings = read_all([case for case in cases if case.source != "training"], phrases)
    for fold, weights in enumerate(unseen):
        readings += read_all(_held_out(cases, fold), weights)
    return readings


def _held_out(cases: Sequence[Case], fold: int) -> list[Case]:
    return [case for case in cases if case.source == "training" and case.topic_id % FOLDS == fold]


def fit(name: str, examples: Sequence[tuple[Case, Example]]) -> Weights:
    weighted = [replace(example, weight=IMPORTANCE[name][case.source]) for case, example in examples]
    return fit_choice(weighted, PENALTIES[name])


def fit_choices(readings: Sequence[Reading]) -> dict[str, Weights]:
    report = fit("report", list(_reports(readings)))
    answers = list(answer_examples(readings, report))
    return {
        "report": report,
        "offer": fit("offer", list(_offers(readings))),
        "resolving_post": fit("resolving_post", answers),
        "likely_answer": fit("likely_answer", answers),
    }


def _reports(readings: Sequence[Reading]) -> Iterator[tuple[Case, Example]]:
    for case, replies in readings:
        options = report_options(case.talk, replies)
        solved = case.resolution in RESOLVED
        right = [solved and _can_be_the_report(case, reply) for reply in replies]
        right += [solved] * (len(options) - len(replies))  # the title
        if case.resolution and options and (any(right) or not solved):
            yield case, Example([*options, NONE_OF_THEM], [*right, not solved])


def _can_be_the_report(case: Case, reply: Reply) -> bool:
    """A thread's label says who reported success, but not in which post."""
    if reply.turn.number < (case.post_number or 0):
        return False
    if role := case.roles.get(reply.turn.number):
        return role in ("worked", "own_fix", "glad")
    return reply.turn.by_author != (case.resolution == "others_confirmed")


def _offers(readings: Sequence[Reading]) -> Iterator[tuple[Case, Example]]:
    for case, replies in readings:
        helpers = [reply for reply in replies if not reply.turn.by_author]
        if case.resolution in ("suggested", "unresolved") and helpers:
            offered = case.resolution == "suggested"
            options = [*map(offer_features, helpers), NONE_OF_THEM]
            yield case, Example(options, [offered] * len(helpers) + [not offered])


def answer_examples(readings: Sequence[Reading], report: Weights) -> Iterator[tuple[Case, Example]]:
    for case, replies in readings:
        right = [reply.turn.number == case.post_number for reply in replies]
        if len(right) > 1 and any(right):
            reporting = report_chances(case.talk, replies, report)
            yield case, Example(answer_features(replies, case.talk.opening, reporting), right)


def print_cross_validation(readings: Sequence[Reading], unseen: Sequence[PhraseWeights]) -> None:
    scored = []
    for fold, weights in enumerate(unseen):
        model = Model(weights, fit_choices([each for each in readings if each[0].topic_id % FOLDS != fold]))
        scored += judge_all(_held_out([case for case, _ in readings], fold), model)
    for measure, figure in resolution_figures(scored, "training threads").items():
        print(f"{measure}: {figure}")


def write(phrases: dict[str, list[int]], choices: dict[str, Weights]) -> None:
    rows = (f"{json.dumps(phrase)}:{json.dumps(row, separators=(',', ':'))}" for phrase, row in phrases.items())
    (OUTPUT / ROLES_FILE.name).write_text("{\n" + ",\n".join(rows) + "\n}\n")
    (OUTPUT / WEIGHTS_FILE.name).write_text(json.dumps(choices, indent=2) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("verdicts", type=Path)
    arguments = parser.parse_args()
    cases = read_cases(arguments.corpus, "all")
    student = Student(cases, arguments.verdicts)
    phrases = student.fit()
    labelled = [case for case in cases if case.is_trained_on]
    folds = [frozenset(case.topic_id for case in _held_out(labelled, fold)) for fold in range(FOLDS)]
    unseen = [PhraseWeights(student.fit(without=topic_ids)) for topic_ids in folds]
    readings = read_unseen(labelled, PhraseWeights(phrases), unseen)
    write(phrases, fit_choices(readings))
    print_cross_validation(readings, unseen)


if __name__ == "__main__":
    main()
