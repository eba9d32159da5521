"""Prefect flows and deployments: one task a stage, and no linguistic logic."""

import os
import warnings

from augment.paths import cache_dir
from flows.lifeline import end_with_serve

OWN_HOME = cache_dir() / "prefect"

end_with_serve()

# Prefect reads its settings as it is imported, so they are set before any module here does that.
for _name, _value in {
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
    "DO_NOT_TRACK": "1",
}.items():
    os.environ.setdefault(_name, _value)

# It also makes its home then. Someone who has none has no profile to lose, and is left with none.
if not os.path.exists(os.path.expanduser("~/.prefect")):  # noqa: PTH110, PTH111 (pathlib raises)
    os.environ.setdefault("PREFECT_HOME", str(OWN_HOME))

# It cannot while the cache's own folder is missing, and a client keeps nothing there.
warnings.filterwarnings("ignore", "Failed to create the Prefect home directory")
