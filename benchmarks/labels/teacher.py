"""Fine-tunes a pretrained encoder to tell each reply's role, and writes its verdicts on text that has no label.

uv run --group teacher python benchmarks/labels/teacher.py CORPUS VERDICTS
"""

import argparse
import json
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import torch
from cases import Case, read_cases
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from threadsift.labels.resolution.conversation import Turn
from threadsift.labels.resolution.prose import main_sentences
from threadsift.labels.resolution.roles import ROLES

ENCODER = "FacebookAI/roberta-base"
FROZEN_LAYERS = 4
BATCH = 24
# How many tokens are kept from the start and from the end of a reply. What the author says matters most.
KEPT_OF_AUTHOR, KEPT_OF_OTHERS = (56, 24), (36, 12)
SENTENCE_LENGTHS = range(11, 200)

Tokens = list[int]


class Teacher(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(ENCODER)
        # On a CPU, dropout and fused attention each slow training severalfold.
        self.encoder = AutoModel.from_pretrained(
            ENCODER, attn_implementation="eager", hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0
        )
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, len(ROLES))

    def tokens(self, reply: Turn) -> Tokens:
        prose = re.sub(r"https?://\S+", "link", re.sub(r"@[\w.-]+", "@", reply.prose))
        text = f"{'asker' if reply.by_author else 'other'}: {prose}{' [code]' * reply.has_code}"
        tokens = self.tokenizer(re.sub(r"\S{30,}", "name", text), verbose=False)["input_ids"]
        start, end = KEPT_OF_AUTHOR if reply.by_author else KEPT_OF_OTHERS
        return tokens if len(tokens) <= start + end else tokens[:start] + tokens[-end:]

    def forward(self, batch: Sequence[Tokens]) -> torch.Tensor:
        """The logarithm of each role's chance."""
        padded = self.tokenizer.pad({"input_ids": batch}, pad_to_multiple_of=8, return_tensors="pt")
        with torch.autocast("cpu", torch.bfloat16):
            states = self.encoder(**padded).last_hidden_state
        mask = padded["attention_mask"].unsqueeze(-1)
        return self.head((states.float() * mask).sum(1) / mask.sum(1)).log_softmax(-1)


def fine_tune(cases: Sequence[Case]) -> Teacher:
    """In one pass over the labelled replies, maximise the chance given to the roles that each can have."""
    torch.manual_seed(0)
    teacher = Teacher()
    known = [(reply, case.possible_roles(reply)) for case in cases for reply in case.talk.replies]
    known = [(reply, roles) for reply, roles in known if len(roles) <= 2]
    tokens = [teacher.tokens(reply) for reply, _ in known]
    impossible = torch.tensor([[role not in roles for role in ROLES] for _, roles in known])
    batches = _shuffled_batches(tokens, random.Random(0))
    groups = [{"params": teacher.encoder.parameters(), "lr": 7e-5}, {"params": teacher.head.parameters(), "lr": 1e-3}]
    optimizer = torch.optim.AdamW(groups, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, len(batches) // 15, len(batches))
    for step, batch in enumerate(batches):
        scores = teacher([tokens[index] for index in batch])
        loss = -scores.masked_fill(impossible[batch], -torch.inf).logsumexp(-1).mean()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(teacher.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        print(f"Step {step + 1} of {len(batches)}: loss {loss.item():.2f}", flush=True)
    return teacher


def _shuffled_batches(tokens: Sequence[Tokens], chance: random.Random) -> list[list[int]]:
    """Replies of like length go together, so that little is padding."""
    order = sorted(range(len(tokens)), key=lambda index: ((len(tokens[index]) - 1) // 8, chance.random()))
    batches = [order[start : start + BATCH] for start in range(0, len(order), BATCH)]
    return chance.sample(batches, len(batches))


def unlabelled_replies(cases: Sequence[Case]) -> list[tuple[Case, Turn]]:
    unlabelled = [case for case in cases if case.source == "unlabelled"]
    return [(case, reply) for case in unlabelled for reply in case.talk.replies if reply.number not in case.roles]


def authors_sentences(cases: Sequence[Case]) -> list[tuple[Case, Turn]]:
    """Each as if it were a whole reply. They show the student which words of a long reply tell its role."""
    found: dict[str, tuple[Case, Turn]] = {}
    for case in cases:
        for reply in case.talk.replies if case.source in ("training", "unlabelled") else ():
            for sentence in main_sentences(reply.prose) if reply.by_author else ():
                if sentence != reply.prose and len(sentence) in SENTENCE_LENGTHS:
                    found.setdefault(sentence, (case, replace(reply, prose=sentence, has_code=False)))
    return list(found.values())


def verdicts(teacher: Teacher, replies: Sequence[tuple[Case, Turn]]) -> Iterator[dict[str, object]]:
    teacher.encoder.to(torch.bfloat16)
    rows = sorted(((teacher.tokens(reply), case, reply) for case, reply in replies), key=lambda row: len(row[0]))
    for start in range(0, len(rows), BATCH):
        batch = rows[start : start + BATCH]
        with torch.inference_mode():
            chances = teacher([tokens for tokens, _, _ in batch]).exp().tolist()
        for (_, case, reply), row in zip(batch, chances, strict=True):
            labelled_id = case.topic_id if case.source == "training" else None
            yield {"prose": reply.prose, "by_author": reply.by_author, "chances": row, "topic_id": labelled_id}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("verdicts", type=Path)
    arguments = parser.parse_args()
    cases = read_cases(arguments.corpus, "all")
    teacher = fine_tune(cases)
    replies = unlabelled_replies(cases) + authors_sentences(cases)
    with arguments.verdicts.open("w") as file:
        file.writelines(json.dumps(verdict) + "\n" for verdict in verdicts(teacher, replies))


if __name__ == "__main__":
    main()
