"""Prints the accuracy of resolutions and fix kinds as Markdown. Scoring the set-aside part rewrites accuracy.json.

python benchmarks/labels/evaluate.py CORPUS [--part development]

It scores the shipped weights. They are fitted on the development part, so only the set-aside scores are fair.
The ranker of likely answers is fitted on the marks of both parts, so it is cross-validated on all of them instead.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from cases import Case, read_cases
from corpus import Part, in_part, references, threads
from figures import print_by_value, resolution_figures, share, write_accuracy
from train import answer_examples, fit, judge_all, read_all

from threadsift.labels.labeller import enrich
from threadsift.labels.resolution.outcome import shipped_model
from threadsift.labels.rules.loading import load_rules
from threadsift.models.labels import RESOLVED

FIX_SETS = ("pytorch", "stackoverflow")
RESOLUTION_SETS = {"forums": ("urho3d", "slicer"), "GitHub issues": ("rocm",)}
CALIBRATION_EDGES = (0.0, 0.1, 0.3, 0.7, 0.9, 1.0)
FOLDS = 10


def fix_kinds(corpus: Path, part: Part) -> Iterator[tuple[str, str | None]]:
    for name in FIX_SETS:
        known = references(corpus, name)
        for thread in threads(corpus, name, part):
            if wanted := known.get(thread.topic_id, {}).get("fix_kind"):
                yield wanted, enrich(thread, load_rules()).labels.fix_kind


def likely_answers(cases: Sequence[Case]) -> Iterator[tuple[int | None, int | None]]:
    """Each marked post, and the choice of a ranker that was fitted without that mark."""
    model = shipped_model()
    readings = read_all([case for case in cases if case.is_trained_on], model.phrases)
    examples = list(answer_examples(readings, model.choices["report"]))
    marked = [case for case in cases if case.source == "mark"]
    for fold in range(FOLDS):
        held = marked[fold::FOLDS]
        hidden = {(case.set, case.topic_id) for case in held}
        rest = [(case, example) for case, example in examples if (case.set, case.topic_id) not in hidden]
        unseen = replace(model, choices={**model.choices, "likely_answer": fit("likely_answer", rest)})
        for case, outcome in judge_all(held, unseen):
            yield case.post_number, outcome.likely_answer.number if outcome.likely_answer else None


def print_calibration(forecasts: Sequence[tuple[float, bool]]) -> None:
    print("\n| `resolved_probability` | Mean | Share that is resolved |\n|---|---|---|")
    for low, high in pairwise(CALIBRATION_EDGES):
        if band := [(chance, solved) for chance, solved in forecasts if low <= chance < high or chance == high == 1]:
            mean = fmean(chance for chance, _ in band)
            print(f"| {low:g} to {high:g} | {mean:.2f} | {share([(True, solved) for _, solved in band])} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--part", choices=["set-aside", "development"], default="set-aside")
    arguments = parser.parse_args()

    cases = read_cases(arguments.corpus, "all")
    references_in_part = [c for c in cases if c.source == "reference" and in_part(c.topic_id, arguments.part)]
    referenced = judge_all(references_in_part, shipped_model())
    fixes = list(fix_kinds(arguments.corpus, arguments.part))
    figures = {"Fix kind, accuracy": share(fixes)}
    for kind, sets in RESOLUTION_SETS.items():
        figures |= resolution_figures([(case, outcome) for case, outcome in referenced if case.set in sets], kind)
    figures["Likely answer, top 1, cross-validated"] = share(list(likely_answers(cases)))

    print(f"| Measure | {arguments.part} |\n|---|---|")
    for measure, figure in figures.items():
        print(f"| {measure} | {figure} |")
    print_calibration([(outcome.resolved_probability, case.resolution in RESOLVED) for case, outcome in referenced])
    print_by_value("fix_kind", fixes)
    print_by_value("resolution", [(case.resolution, outcome.resolution) for case, outcome in referenced])
    if arguments.part == "set-aside":
        write_accuracy(figures)


if __name__ == "__main__":
    main()
