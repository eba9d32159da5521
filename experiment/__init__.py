"""The experiment that measures what training on augmented data does to a resolver's bias."""

import flows  # noqa: F401  (it turns telemetry off, which must happen before Prefect is imported)
