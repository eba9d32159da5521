"""Where an OpenAI-compatible endpoint is, kept apart from the secrets that open it."""

import os
import re
from base64 import b64encode
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from augment.errors import ModelError
from augment.versions import digest

DEFAULT_URL = "https://api.openai.com/v1"
SECRET_PARAMETER = re.compile(r"key|token|secret|pass|sig|auth|code", re.IGNORECASE)
HIDDEN = "[hidden]"
NO_KEY = "none"
"""A local server needs no key, but the client does."""
SHORTEST_SECRET = 4
"""Anything shorter is a stand-in, and hiding it would garble replies."""
LONGEST_PLAIN_SEGMENT = 15
"""Some gateways take their token as a part of the path."""


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    identity: str
    """A checksum of the address, which stays the same when a key or a password changes."""
    url: str = field(repr=False)
    key: str = field(repr=False)
    headers: dict[str, str] = field(repr=False)
    query: dict[str, str] = field(repr=False)
    secrets: frozenset[str] = field(repr=False)

    def hiding_secrets(self, text: str) -> str:
        for secret in sorted(self.secrets, key=lambda each: (-len(each), each)):
            # A stand-in such as "test" must not garble "the protesters".
            is_word = secret.isalpha() and len(secret) <= LONGEST_PLAIN_SEGMENT
            edge = r"\b" if is_word else ""
            text = re.sub(f"{edge}{re.escape(secret)}{edge}", HIDDEN, text)
        return text

    def hiding_hints(self, text: str) -> str:
        """Also the key's beginning or end, which error messages give as `sk-abc...wxyz`."""
        text = self.hiding_secrets(text)
        if len(self.key) > LONGEST_PLAIN_SEGMENT:
            start, end = re.escape(self.key[:6]), re.escape(self.key[-4:])
            text = re.sub(rf"{start}[^\s\"']*|[*.…]{end}\b", HIDDEN, text)
        return text

    def __str__(self) -> str:
        return self.hiding_secrets(self.url)


def configured_address() -> Address:
    """From OPENAI_BASE_URL and OPENAI_API_KEY. No message repeats either."""
    key = os.environ.get("OPENAI_API_KEY", "").strip()
    if not re.fullmatch(r"[ -~]*", key):
        raise ModelError("OPENAI_API_KEY holds a line break or a character outside ASCII")
    given = os.environ.get("OPENAI_BASE_URL", "").strip() or DEFAULT_URL
    try:
        parts = urlsplit(given)
        is_usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_usable = False
    if not is_usable or not re.fullmatch(r"[^\s\x00-\x1f\x7f]+", given):
        raise ModelError("OPENAI_BASE_URL must be an address such as http://127.0.0.1:8080/v1")
    login, _, host = parts.netloc.rpartition("@")
    path, query = parts.path.rstrip("/"), dict(parse_qsl(parts.query))
    plain = {name: value for name, value in query.items() if not SECRET_PARAMETER.search(name)}
    secrets = {key, *(value for name, value in query.items() if name not in plain)}
    secrets |= {each for each in path.split("/") if len(each) > LONGEST_PLAIN_SEGMENT}
    headers = {}
    if login:
        user, _, password = map(unquote, login.partition(":"))
        token = b64encode(f"{user}:{password}".encode()).decode()
        headers["Authorization"] = f"Basic {token}"
        secrets |= {password or user, token}
    secrets.discard(NO_KEY)
    secrets |= {quote(each, safe="") for each in secrets}
    return Address(
        host=host,
        identity=digest(parts.scheme, host.lower(), path, plain)[:8],
        url=f"{parts.scheme}://{host}{path}",
        key=key,
        headers=headers,
        query=query,
        secrets=frozenset(each for each in secrets if len(each) >= SHORTEST_SECRET),
    )
