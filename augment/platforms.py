"""The systems that the package supports."""

import sys

from augment.errors import AugmentError


def require_supported_platform() -> None:
    """Builds need symbolic links and inherited sockets, and files are flushed in the POSIX way."""
    if sys.platform == "win32":
        raise AugmentError(
            "Windows is not supported: use Linux or macOS, or install singular-they inside WSL "
            "(Windows Subsystem for Linux)"
        )
