"""Plays the scripted threads onto a forum in order of time, so that IDs interleave as on a real one."""

from datetime import UTC, datetime
from random import Random

from threadsift.demo.cooking import cook
from threadsift.demo.forum import UNCATEGORIZED, Forum
from threadsift.demo.threads.scripts import Script, read_scripts

STAFF = ("warp_wren", "kernel_kestrel", "stride_stoat")
CATEGORIES = (
    "vision",
    "nlp",
    "audio",
    "reinforcement-learning",
    "autograd",
    "data",
    "distributed",
    "compile",
    "deployment",
    "installation",
    "C++",
    "Site Feedback",
)


def made_up_forum() -> Forum:
    """The same topics and posts under the same IDs every time, leaving out any dated after today."""
    forum = Forum(
        title="Made-up PyTorch forum",
        description="Every person and thread here is made up, to demonstrate threadsift.",
    )
    for username in STAFF:
        forum.user(username, staff=True)
    playback = _Playback(forum)
    scripts, now = read_scripts(), datetime.now(UTC)
    events = [(at, thread, step) for thread, script in enumerate(scripts) for step, at in enumerate(_moments(script))]
    for at, thread, step in sorted(events):
        if at <= now:
            playback.play(scripts[thread], step)
    return forum


def _moments(script: Script) -> list[datetime]:
    return [post.at for post in script.posts] + ([script.closed_at] if script.closed_at else [])


class _Playback:
    def __init__(self, forum: Forum) -> None:
        self.forum = forum
        self.category_ids = {"Uncategorized": UNCATEGORIZED} | {name: forum.add_category(name) for name in CATEGORIES}
        self.topic_ids: dict[str, int] = {}
        self.gaps = Random(0)

    def play(self, script: Script, step: int) -> None:
        if step == len(script.posts):
            self.forum.close(self.topic_ids[script.title], at=script.closed_at)
            return
        post = script.posts[step]
        if step == 0:
            self._open(script)
        else:
            topic_id = self.topic_ids[script.title]
            self.forum.reply(topic_id, cook(post.text, topic_id), username=post.by, at=post.at, raw=post.text)
        self.forum.like(self.forum.last_post_id, post.likes)
        if post.solution:
            self.forum.accept(self.forum.last_post_id)

    def _open(self, script: Script) -> None:
        # On a real forum, private messages and deleted spam use up IDs.
        gap = self.gaps.randrange(4)
        self.forum.skip_ids(topics=gap, posts=gap)
        question = script.posts[0]
        topic_id = self.topic_ids[script.title] = self.forum.new_topic(
            script.title,
            cook(question.text),
            category_id=self.category_ids[script.category],
            tags=script.tags,
            username=question.by,
            at=question.at,
            raw=question.text,
        )
        self.forum.view(topic_id, script.views)
        if script.pinned:
            self.forum.pin(topic_id)
