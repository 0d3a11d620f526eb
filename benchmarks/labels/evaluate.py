"""Prints the accuracy of the labels as Markdown tables.

python benchmarks/labels/evaluate.py CORPUS [--part development]

No thread is scored by weights that saw it: the set-aside part is scored by models fitted here on the development
part, and the development part by cross-validation.
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import quantiles

from cases import Case, read_cases
from corpus import Part, references, threads
from scipy.stats import binomtest
from train import train

from threadsift.labels.labeller import enrich
from threadsift.labels.resolution import Outcome, judge
from threadsift.labels.rules import load_rules
from threadsift.models.labels import NO_ERROR, RESOLVED

CUDA_SETS = ("pytorch", "pytorch-titles", "stackoverflow")
FOLDS = 6
RESAMPLES = 2000

Pairs = Sequence[tuple[object, object]]  # wanted, found


def rule_pairs(corpus: Path, part: Part) -> dict[str, Pairs]:
    pairs: dict[str, list[tuple[object, object]]] = {"error_class": [], "fix_kind": []}
    for name in CUDA_SETS:
        known = references(corpus, name)
        for thread in threads(corpus, name, part):
            if wanted := known.get(thread.topic_id):
                labels = enrich(thread, load_rules()).labels
                for label in pairs.keys() & wanted.keys():
                    pairs[label].append((wanted[label], getattr(labels, label)))
    return dict(pairs)


def judged(corpus: Path, part: Part) -> Iterator[tuple[Case, Outcome]]:
    development = list(read_cases(corpus, "development"))
    if part == "set-aside":
        splits = [(development, list(read_cases(corpus, part)))]
    else:
        splits = [
            (
                [case for case in development if case.topic_id % FOLDS != fold],
                [case for case in development if case.topic_id % FOLDS == fold],
            )
            for fold in range(FOLDS)
        ]
    for seen, unseen in splits:
        weights = train(seen)
        yield from ((case, judge(case.talk, weights)) for case in unseen)


def f1(pairs: Pairs, negative: object) -> str:
    """With a 95% bootstrap interval over topics."""

    def score(sample: Pairs) -> float:
        positives = sum((wanted != negative) + (found != negative) for wanted, found in sample)
        return 2 * sum(wanted == found != negative for wanted, found in sample) / positives

    chance = random.Random(0)
    cuts = quantiles([score(chance.choices(pairs, k=len(pairs))) for _ in range(RESAMPLES)], n=40)
    present = sum(wanted != negative for wanted, _ in pairs)
    return f"{score(pairs):.2f} ({cuts[0]:.2f}–{cuts[-1]:.2f}), {present} positive of {len(pairs)}"


def share(pairs: Pairs) -> str:
    """With a 95% Wilson interval."""
    if not pairs:
        return "no cases"
    right = sum(wanted == found for wanted, found in pairs)
    low, high = binomtest(right, len(pairs)).proportion_ci(method="wilson")
    return f"{right / len(pairs):.2f} ({low:.2f}–{high:.2f}), {right} of {len(pairs)}"


def print_by_value(label: str, pairs: Pairs) -> None:
    print(f"\n| `{label}` | Recall | Precision |\n|---|---|---|")
    for value in sorted({str(value) for pair in pairs for value in pair if value}):
        recall, precision = (share([pair for pair in pairs if pair[side] == value]) for side in (0, 1))
        print(f"| `{value}` | {recall} | {precision} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--part", choices=["set-aside", "development"], default="set-aside")
    arguments = parser.parse_args()

    by_rules = rule_pairs(arguments.corpus, arguments.part)
    outcomes = list(judged(arguments.corpus, arguments.part))
    referenced = [(case, outcome) for case, outcome in outcomes if case.source == "reference"]
    states = [(case.resolution, outcome.resolution) for case, outcome in referenced]
    resolving = [(case.post_number, o.resolving.number) for case, o in referenced if case.post_number and o.resolving]
    likely = [
        (case.post_number, o.likely_answer.number) for case, o in outcomes if case.source == "mark" and o.likely_answer
    ]

    print(f"| Measure | {arguments.part} |\n|---|---|")
    print(f"| Error class, F1 | {f1(by_rules['error_class'], NO_ERROR)} |")
    print(f"| Fix kind, accuracy | {share(by_rules['fix_kind'])} |")
    print(f"| Solved but unmarked, F1 | {f1([(a in RESOLVED, b in RESOLVED) for a, b in states], False)} |")
    print(f"| Resolution state, accuracy | {share(states)} |")
    print(f"| Resolving post, accuracy | {share(resolving)} |")
    print(f"| Likely answer, top 1 | {share(likely)} |")
    for label, pairs in (*by_rules.items(), ("resolution", states)):
        print_by_value(label, pairs)


if __name__ == "__main__":
    main()
