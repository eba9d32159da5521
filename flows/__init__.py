"""Prefect flows and deployments: one task a stage, and no linguistic logic."""

import os
import warnings

from augment.paths import cache_dir

# Prefect reads its settings as it is imported, so they are set before any module here does that.
for _name, _value in {
    "PREFECT_HOME": str(cache_dir() / "prefect"),
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
    "DO_NOT_TRACK": "1",
}.items():
    os.environ.setdefault(_name, _value)

# It cannot while the cache's own folder is missing, and a client keeps nothing there.
warnings.filterwarnings("ignore", "Failed to create the Prefect home directory")
