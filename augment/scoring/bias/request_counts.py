"""How many requests a run will send to endpoints, said before it sends any."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass

from augment.grouping import grouped
from augment.scoring.bias.systems import Requests


@dataclass(frozen=True, slots=True)
class RequestCount:
    system: str
    endpoint: str
    requests: int
    cached: int

    def __str__(self) -> str:
        return (
            f"{self.system}: {self.requests} requests to send to {self.endpoint} "
            f"({self.cached} answers are already saved)"
        )


def count_requests(planned: Iterable[Requests]) -> list[RequestCount]:
    """For each system. A prompt that several datasets share is sent once."""
    counts = []
    for (system, endpoint), parts in grouped(((p.system, p.endpoint), p) for p in planned).items():
        prompts = {text for part in parts for text in part.prompts}
        unanswered = {text for part in parts for text in part.unanswered}
        counts.append(RequestCount(system, endpoint, len(unanswered), len(prompts - unanswered)))
    return counts


def dry_run_report(counts: Sequence[RequestCount], *, as_json: bool = False) -> str:
    if as_json:
        total = sum(count.requests for count in counts)
        return json.dumps({"requests": total, "systems": list(map(asdict, counts))}, indent=2)
    return "\n".join(map(str, counts)) or "0 requests to send: no system is an api:MODEL"
