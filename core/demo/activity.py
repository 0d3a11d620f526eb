"""Keeps the made-up forum alive: people ask, someone answers, and the answer gets marked."""

from dataclasses import dataclass
from random import Random

from threadsift.demo.cooking import cook
from threadsift.demo.forum import Forum
from threadsift.demo.records import Topic
from threadsift.demo.threads.history import STAFF


@dataclass(frozen=True)
class Problem:
    title: str
    error: str
    answer: str


PROBLEMS = (
    Problem(
        "Out of memory",
        "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.25 GiB.",
        "Halve the batch size, and accumulate gradients if you need the larger one.",
    ),
    Problem(
        "Device-side assert",
        "Assertion `t >= 0 && t < n_classes` failed.\ntorch.AcceleratorError: CUDA error: device-side assert triggered",
        "One of your labels is out of range. Remap them to run from 0 to the number of classes minus one.",
    ),
    Problem(
        "Tensors on two devices",
        "RuntimeError: Expected all tensors to be on the same device, but found at least two devices, cuda:0 and cpu!",
        "Something made inside `forward` is still on the CPU. Create it with `device=x.device`.",
    ),
    Problem(
        "No kernel image",
        "torch.AcceleratorError: CUDA error: no kernel image is available for execution on the device",
        "That wheel has no code for your card. Reinstall PyTorch from the index that lists its architecture.",
    ),
    Problem(
        "Shape error",
        "RuntimeError: mat1 and mat2 shapes cannot be multiplied (16x2048 and 512x10)",
        "The backbone gives 2048 features, so set `in_features=2048` in the head.",
    ),
)
PROJECTS = ("a bird song classifier", "my thesis model", "a receipt reader", "a chess engine", "a crop disease model")
GPUS = ("RTX 3060", "RTX 4090", "RTX 5080", "A100", "L4")
ASKERS = ("hasty_heron", "baffled_bison", "midnight_mink", "deadline_dingo", "polite_platypus")


def add_activity(forum: Forum, random: Random) -> int:
    """Post one new topic, reply or solution mark now, and return the ID of its topic."""
    with forum.lock:
        waiting = [
            (topic, problem) for topic in forum.topics.values() for problem in PROBLEMS if _waits(topic, problem)
        ]
        if not waiting or random.random() < 0.4:
            return _ask(forum, random)
        topic, problem = random.choice(waiting)
        if len(topic.posts) == 1:
            forum.reply(topic.id, cook(problem.answer), username=random.choice(STAFF), raw=problem.answer)
        else:
            forum.accept(topic.posts[1].id)
        forum.view(topic.id, random.randint(3, 40))
        return topic.id


def _waits(topic: Topic, problem: Problem) -> bool:
    return topic.posts[0].username in ASKERS and topic.title.startswith(problem.title) and not topic.solutions()


def _ask(forum: Forum, random: Random) -> int:
    problem, project, gpu = random.choice(PROBLEMS), random.choice(PROJECTS), random.choice(GPUS)
    text = f"A few steps into training {project} I get:\n\n```\n{problem.error}\n```\nPyTorch 2.9.1, {gpu}. Any ideas?"
    title = f"{problem.title} training {project} on an {gpu}"
    return forum.new_topic(title, cook(text), username=random.choice(ASKERS), raw=text)
