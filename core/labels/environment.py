"""The software and hardware that an author says they run on."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Environment:
    torch_version: str | None = None
    cuda_version: str | None = None
    cudnn_version: str | None = None
    driver_version: str | None = None
    python_version: str | None = None
    gpu: str | None = None
    os: str | None = None
