"""The audit that a build must pass before it publishes."""

import logging
from collections.abc import Collection

from augment.audit.findings import Audit, Kind
from augment.errors import AugmentError

BLOCKING = (Kind.OFFSET, Kind.REPEATED_ROW, Kind.REPEATED_ID, Kind.SHARED_PAGE, Kind.LABEL)

logger = logging.getLogger(__name__)


def require_sound(audit: Audit, *, intended: Collection[Kind] = ()) -> dict[str, int]:
    """Refuse faults that only the build can have made, and count all for the manifest.

    Wording, spacing and balance can come from the user's own text, so they get a warning. Kinds
    that the recipe asks for, such as unequal groups, are `intended`.
    """
    for kind in Kind:
        if kind not in intended and (faults := audit.of(kind)):
            found = f"{len(faults):,} rows ({kind.meaning}), such as {faults[0].row}"
            if kind in BLOCKING:
                cause = f"the audit found {kind} in {found}: {faults[0].example}"
                raise AugmentError(f"nothing was published, because {cause}")
            logger.warning("The audit found %s in %s: %s", kind, found, faults[0].example)
    return audit.counts()
