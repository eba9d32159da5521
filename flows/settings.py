"""Which Prefect server the user has, by Prefect's own settings, and the settings for ours."""

import os
import sys
import tomllib
from contextlib import AbstractContextManager, redirect_stderr
from io import StringIO
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from augment.errors import AugmentError
from augment.platforms import require_supported_platform
from augment.recipe import describe_invalid
from flows import OWN_HOME

PROJECT_FILE = Path("prefect.toml")


def load_prefect() -> None:
    """Import it, which reads its settings, with a message for whatever stands in the way."""
    require_supported_platform()
    try:
        with redirect_stderr(StringIO()) as said:
            import prefect.context  # noqa: F401
    except ValueError as error:
        # Pydantic's own text, which Prefect has printed, quotes the values. One may be a key.
        cause = describe_invalid(error) if isinstance(error, ValidationError) else error
        places = "the PREFECT_ variables, .env, prefect.toml and your Prefect profile"
        raise AugmentError(f"Prefect cannot read its settings: {cause}; check {places}") from None
    sys.stderr.write(said.getvalue())


def users_server() -> str | None:
    """The address in the environment, `.env`, `prefect.toml`, `pyproject.toml` or the profile."""
    load_prefect()
    from prefect import context
    from prefect.settings.models.api import APISettings

    class WithoutProjectFile(APISettings):
        model_config = APISettings.model_config | {"toml_file": None}

    url = context.get_settings_context().settings.api.url
    if url != context.GLOBAL_SETTINGS_CONTEXT.settings.api.url:
        return url or None  # the calling program chose it
    url = (WithoutProjectFile if _points_at_serve() else APISettings)().url
    if url and os.environ.get("PREFECT_HOME") == str(OWN_HOME):
        del os.environ["PREFECT_HOME"]
        context.refresh_global_settings_context()
    return url or None


def _points_at_serve() -> bool:
    """The checkout's file is for Prefect's own command, and must not hide the user's profile."""
    if not PROJECT_FILE.is_file():
        return False
    project = tomllib.loads(PROJECT_FILE.read_text(encoding="utf-8"))
    serve = project.get("augment", {}).get("serve_url")
    return bool(serve and serve == project.get("api", {}).get("url"))


def own_server_settings(url: str) -> AbstractContextManager[Any]:
    """Our server gets no key of the user's, has none of their blocks, and leaves their home be."""
    from prefect import settings

    return settings.temporary_settings(
        {
            settings.PREFECT_API_URL: url,
            settings.PREFECT_API_KEY: None,
            settings.PREFECT_HOME: OWN_HOME,
            settings.PREFECT_DEFAULT_RESULT_STORAGE_BLOCK: None,
        }
    )
