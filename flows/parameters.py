"""Parameters that several flows take. Their descriptions are the help in Prefect's run form."""

from typing import Annotated

from pydantic import Field

Forum = Annotated[
    str | None,
    Field(description="The forum's address. Empty means THREADSIFT_FORUM, or else https://discuss.pytorch.org."),
]
Rate = Annotated[
    float | None,
    Field(gt=0, description="Requests a second. Empty means THREADSIFT_RATE, or else 2 (0.9 with an API key)."),
]
