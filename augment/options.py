"""The base of every recipe section."""

from pydantic import BaseModel, ConfigDict


class Options(BaseModel):
    """Frozen, hashable settings in which an unknown key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True)
