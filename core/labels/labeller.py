"""From a thread to its labels."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from threadsift.labels.errors.classification import TITLE, Classification, classify
from threadsift.labels.errors.environment import Statement, stated_environment
from threadsift.labels.errors.findings import Finding, find_errors
from threadsift.labels.overriding import correct_outcome, fitting_overrides, independent_values
from threadsift.labels.own_labels import find_own_labels
from threadsift.labels.resolution.conversation import Conversation, Turn, edited_in, read_conversation
from threadsift.labels.resolution.fixes import Fix, classify_fix
from threadsift.labels.resolution.outcome import Outcome, answer_words, judge, shipped_model
from threadsift.labels.rules.loading import Rules
from threadsift.labels.rules.matching import excerpt
from threadsift.labels.rules.rulefile import Strength
from threadsift.labels.text.cooked import PostText, read_cooked
from threadsift.models.labels import NO_ERROR, OVERRIDABLE, Enrichment, Evidence, Labels, OtherError
from threadsift.models.listings import CategoryName
from threadsift.models.threads import Thread

MAX_OTHER_ERRORS = 50


class _Reading(NamedTuple):
    """What the machine makes of a thread, before any override."""

    talk: Conversation
    error: Classification
    other_errors: tuple[OtherError, ...]
    outcome: Outcome
    own_labels: Mapping[str, Evidence]


def enrich(thread: Thread, rules: Rules, overrides: Mapping[str, str] | None = None) -> Enrichment:
    """Label a thread. Overrides that do not fit it, such as one naming a deleted post, are passed over."""
    return enrich_many([thread], rules, {thread.topic_id: overrides or {}})[0]


def enrich_many(
    threads: Sequence[Thread],
    rules: Rules,
    overrides: Mapping[int, Mapping[str, str]],
    categories: Sequence[CategoryName] = (),
) -> list[Enrichment]:
    """The same, with overrides by topic ID. Taking all the threads through each step in turn saves CPU time."""
    texts = [read_posts(thread) for thread in threads]
    talks = list(map(read_conversation, threads, texts))
    errors = [classify(talk.title, talk.opening.text if talk.opening else "", rules) for talk in talks]
    others = [_other_errors(talk, error, rules) for talk, error in zip(talks, errors, strict=True)]
    outcomes = judge(talks, shipped_model())
    by_id = {category.category_id: category for category in categories}
    own = [find_own_labels(thread, talk, rules, by_id) for thread, talk in zip(threads, talks, strict=True)]
    readings = map(_Reading, talks, errors, others, outcomes, own)
    return [
        Enrichment(
            _label(reading, rules, overrides.get(thread.topic_id, {})),
            {post_id: text.own for post_id, text in posts.items()},
        )
        for thread, posts, reading in zip(threads, texts, readings, strict=True)
    ]


def read_posts(thread: Thread) -> dict[int, PostText]:
    """By post ID. A hidden post holds only the forum's placeholder."""
    return {post.post_id: PostText() if post.hidden else read_cooked(post.cooked) for post in thread.posts}


def _label(reading: _Reading, rules: Rules, overrides: Mapping[str, str]) -> Labels:
    talk, error, other_errors, judged, own = reading
    corrected = fitting_overrides(overrides, talk, judged, error.error_class, rules)
    outcome = correct_outcome(judged, corrected, talk)
    error_class = corrected.get("error_class", error.error_class)
    fix = _fix(talk, outcome, error_class, rules)
    environment = _environment(talk, outcome)
    resolving, likely = outcome.resolving, outcome.likely_answer
    # Without the opening post, nobody is known to be the author or not to be.
    first_reply = next((turn for turn in talk.replies if not turn.by_author), None) if talk.opening else None
    found = Labels(
        rules_version=rules.version,
        error_class=error_class,
        signature=error.signature,
        resolution=outcome.resolution,
        resolved_probability=round(outcome.resolved_probability, 3),
        resolving_post_number=resolving.number if resolving else None,
        resolved_at=resolving.post.created_at if resolving else None,
        resolver_role=_role(resolving) if resolving and talk.opening else None,
        first_reply_at=first_reply.post.created_at if first_reply else None,
        likely_answer_post_number=likely.number if likely else None,
        likely_answer_score=round(outcome.likely_answer_score, 3) if likely else None,
        fix_kind=fix.kind if fix else None,
        labels=tuple(own),
        evidence=(*_with_overrides(_evidence(error, outcome, fix, environment), corrected), *own.values()),
        other_errors=other_errors,
        overridden=tuple(corrected),
        machine_labels={},
        **{field: statement.value for field, (_, statement) in environment.items()},
    )
    if not corrected:
        return found
    return _beside(replace(found, **independent_values(corrected)), machine=_label(reading, rules, {}))


def _beside(corrected: Labels, machine: Labels) -> Labels:
    moved = [name for name in OVERRIDABLE if getattr(corrected, name) != getattr(machine, name)]
    return replace(corrected, machine_labels={name: getattr(machine, name) for name in (*corrected.overridden, *moved)})


def _role(turn: Turn) -> str:
    return "author" if turn.by_author else "staff" if turn.post.staff else "other"


def _fix(talk: Conversation, outcome: Outcome, error_class: str, rules: Rules) -> Fix | None:
    turn = outcome.resolving
    if turn is None or error_class == NO_ERROR:
        return None
    # Of an opening post only the edit is the fix. In a reply, the fix is often in the code.
    text = edited_in(turn.text) if turn is talk.opening else turn.text
    return classify_fix(text, error_class, rules)


def _environment(talk: Conversation, outcome: Outcome) -> dict[str, tuple[int | None, Statement]]:
    """The author's first word on each field. From the fix on, the versions they name are those that work."""
    last = outcome.resolving.number if outcome.resolving else float("inf")
    sources: list[tuple[int | None, str]] = [(1, talk.opening.text_and_cells)] if talk.opening else []
    sources.append((None, talk.title))
    sources += [(turn.number, turn.text_and_cells) for turn in talk.replies if turn.by_author and turn.number < last]
    stated = [(number, stated_environment(text)) for number, text in reversed(sources)]
    return {field: (number, statement) for number, fields in stated for field, statement in fields.items()}


def _other_errors(talk: Conversation, error: Classification, rules: Rules) -> tuple[OtherError, ...]:
    return tuple(islice(_new_signatures(talk, error, rules), MAX_OTHER_ERRORS))


def _new_signatures(talk: Conversation, error: Classification, rules: Rules) -> Iterator[OtherError]:
    seen = {None, error.signature}
    for turn in talk.turns:
        in_post = error.findings if turn is talk.opening else find_errors(turn.text, rules)
        # Several rules can match one line, which still shows one error.
        lines = {TITLE, error.signed.position if error.signed else TITLE} if turn is talk.opening else set()
        for found in in_post:
            if found.strength is not Strength.MESSAGE or found.position in lines:
                continue
            lines.add(found.position)
            if found.signature and found.signature not in seen:
                seen.add(found.signature)
                yield OtherError(turn.number, found.error_class, found.signature)


def _evidence(
    error: Classification, outcome: Outcome, fix: Fix | None, environment: dict[str, tuple[int | None, Statement]]
) -> Iterator[Evidence]:
    if error.deciding:
        yield _from_report("error_class", error.deciding)
    if error.signed:
        yield _from_report("signature", error.signed)
    if outcome.deciding and outcome.words:
        yield Evidence("resolution", outcome.deciding.number, excerpt(outcome.words))
    for label, turn in (
        ("resolving_post_number", outcome.resolving),
        ("likely_answer_post_number", outcome.likely_answer),
    ):
        if turn and turn.text:
            yield Evidence(label, turn.number, excerpt(answer_words(turn, shipped_model())))
    if fix and outcome.resolving:
        yield Evidence("fix_kind", outcome.resolving.number, fix.words or "names no known kind of fix")
    for field, (number, statement) in sorted(environment.items()):
        yield Evidence(field, number, excerpt(statement.words))


def _from_report(label: str, found: Finding) -> Evidence:
    return Evidence(label, None if found.position == TITLE else 1, found.words)


def _with_overrides(evidence: Iterator[Evidence], corrected: Mapping[str, str]) -> tuple[Evidence, ...]:
    kept = (each for each in evidence if each.label not in corrected)
    return (*kept, *(Evidence(label, None, f"overridden: {value}") for label, value in corrected.items()))
