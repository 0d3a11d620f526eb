"""What a run did."""

from dataclasses import asdict, dataclass


@dataclass(frozen=True, kw_only=True)
class Summary:
    """The first seven counts are of topics, and add up to those that the run met."""

    flow: str
    forum: str
    database: str
    seconds: float
    new: int = 0
    changed: int = 0
    unchanged: int = 0
    quarantined: int = 0
    unavailable: int = 0
    queued: int = 0
    private: int = 0
    marked_gone: int = 0  # among the unavailable
    whispers: int = 0
    requests: int = 0

    def counts(self) -> dict[str, int]:
        return {name: value for name, value in asdict(self).items() if isinstance(value, int)}
