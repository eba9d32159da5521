"""A chat model behind an OpenAI-compatible endpoint, asked by several threads at once."""

import logging
import re
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any

import openai

from augment.errors import ModelError
from augment.models.endpoint_address import NO_KEY, Address

FIRST_WAIT, LONGEST_BACKOFF, LONGEST_WAIT = 0.5, 30, 900
"""In seconds. A server that asks for a longer wait ends the run."""
FIRST_RETRIES = 2
"""An address that has never answered is most likely wrong."""
PASSING_STATUSES = (408, 409, 429)
OVER_CONTEXT = re.compile(r"context.(length|size|window)")
TOO_LONG = re.compile(rf"{OVER_CONTEXT.pattern}|too long|too many tokens|reduce the length")
FILTERED = re.compile(
    r"content.(filter|policy|management|exists risk)|invalid_prompt|inappropriate content"
    r"|was flagged"
)
BROKEN_OFF = ("error", "abort", "insufficient_system_resource")
"""Endings that are the server's fault, and no answer of the model's."""
ADVICE = {
    401: "it did not accept the key. Check OPENAI_API_KEY",
    403: "the key may not use this model. Check OPENAI_API_KEY",
    404: "check the model's name, and OPENAI_BASE_URL, which usually ends in /v1",
}

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Reply:
    text: str = ""
    is_refusal: bool = False
    """The server itself says so."""
    cut_at: int | None = None
    """The limit on tokens, if the reply reached it."""


class PromptTooLongError(Exception):
    """The endpoint cannot read this prompt, though it can read others."""


class _PassingError(Exception):
    """A fault that another try may mend."""

    def __init__(self, cause: str, wait: float | None = None, *, is_limit: bool = False) -> None:
        super().__init__(cause)
        self.wait, self.is_limit = wait, is_limit


class Endpoint:
    """It retries by itself: the client would pause one thread, and let the others press on."""

    def __init__(
        self, address: Address, model: str, *, max_tokens: int, retries: int, timeout: float
    ) -> None:
        self._address, self._model = address, model
        self._max_tokens, self._retries = max_tokens, retries
        self._settings: dict[str, Any] = {"temperature": 0, "max_tokens": max_tokens}
        self._client = openai.OpenAI(
            base_url=address.url,
            api_key=address.key or NO_KEY,
            default_headers=address.headers,
            default_query=address.query,
            max_retries=0,
            timeout=openai.Timeout(timeout, connect=min(timeout, 10)),
        )
        for library in "openai", "httpx", "httpx2", "httpcore", "httpcore2":
            logging.getLogger(library).setLevel(logging.WARNING)  # they log addresses and headers
        self._lock, self._stopped = threading.Lock(), threading.Event()
        self._not_before, self._replies, self._was_reached = 0.0, 0, False

    def ask(self, prompt: str) -> Reply | None:
        """None once `stop` has been called."""
        failures = 0
        while self._wait(0):
            replies = self._replies
            try:
                return self._send(prompt)
            except _PassingError as error:
                fault = error
            allowed = self._retries if self._was_reached else min(self._retries, FIRST_RETRIES)
            if failures >= allowed:
                raise self._error(f"{fault}, in {failures + 1} tries")
            if fault.wait is not None:
                self._pause_all(fault.wait, str(fault))
            # A server that keeps asking for a short wait must not use up the tries at once.
            self._wait(min(FIRST_WAIT * 2**failures, LONGEST_BACKOFF))
            # Losing to other threads under a rate limit is no sign that the server is down.
            failures += not (fault.is_limit and self._replies > replies)
        return None

    def stop(self) -> None:
        """Requests under way are finished, and no other is sent."""
        self._stopped.set()

    def close(self) -> None:
        self._client.close()

    def _wait(self, seconds: float) -> bool:
        """Whether the run goes on."""
        until = time.monotonic() + seconds
        while (left := max(until, self._not_before) - time.monotonic()) > 0:
            if self._stopped.wait(left):
                break
        return not self._stopped.is_set()

    def _pause_all(self, wait: float, cause: str) -> None:
        if wait > LONGEST_WAIT:
            raise self._error(f"{cause}, and it asks for a wait of {wait / 60:,.0f} minutes")
        with self._lock:
            if wait >= LONGEST_BACKOFF and self._not_before < time.monotonic():
                logger.info("Waiting %.0f seconds, as %s asks", wait, self._address.host)
            self._not_before = max(self._not_before, time.monotonic() + wait)

    def _send(self, prompt: str) -> Reply:
        settings = self._settings
        try:
            response = self._client.chat.completions.with_raw_response.create(
                model=self._model, messages=[{"role": "user", "content": prompt}], **settings
            )
        except openai.APIStatusError as error:
            self._was_reached = True
            refused = error.response
        except openai.APITimeoutError:
            raise _PassingError("it did not answer in time") from None
        except openai.APIConnectionError as error:
            raise _PassingError(f"no connection ({self._quote(error.__cause__)})") from None
        else:
            self._was_reached = True
            return self._reply(response.http_response)
        # Outside the handler, so that no traceback can show the client's error, or a key in it.
        return self._after_error(prompt, settings, refused)

    def _after_error(self, prompt: str, settings: Mapping[str, Any], response: Any) -> Reply:
        status, body = response.status_code, response.text.lower()
        cause = f"HTTP {status}"
        if status not in (401, 403):  # these echo the key, often in part and so past hiding
            cause += f" ({self._quote(_message(response))})"
        # A fault of one prompt would otherwise stop every run at the same place.
        if status in (400, 403, 413, 422) and FILTERED.search(body):
            return Reply(is_refusal=True)
        if status == 500 and OVER_CONTEXT.search(body):
            raise PromptTooLongError
        if (status in PASSING_STATUSES or status >= 500) and "insufficient_quota" not in body:
            raise _PassingError(cause, _retry_after(response.headers), is_limit=status == 429)
        if status in (400, 413, 422):
            if self._adapt(settings, body):
                return self._send(prompt)
            if status == 413 or TOO_LONG.search(body):
                raise PromptTooLongError
        raise self._error(f"{cause}: {ADVICE[status]}" if status in ADVICE else cause)

    def _adapt(self, settings: Mapping[str, Any], complaint: str) -> bool:
        """Reasoning models take no temperature, and know the limit on tokens by another name."""
        refused = next((name for name in settings if name in complaint), None)
        if refused is None:
            return False
        with self._lock:
            if refused in self._settings:
                kept = {name: value for name, value in self._settings.items() if name != refused}
                if refused == "max_tokens":
                    kept["max_completion_tokens"] = self._max_tokens
                self._settings = kept
                logger.info("%s refuses `%s`, so it is asked without", self._model, refused)
        return True

    def _reply(self, response: Any) -> Reply:
        try:
            body = response.json()
            [choice, *_] = body["choices"] or [{}]
            message, reason = choice.get("message") or {}, str(choice.get("finish_reason"))
            # Gateways report a fault with status 200. Saved, it would never be asked again.
            if (
                fault := body.get("error")
                or choice.get("error")
                or (reason in BROKEN_OFF and reason)
            ):
                raise _PassingError(f"it broke off its reply ({self._quote(fault)})")
            content = message.get("content") or message.get("refusal") or ""
            if isinstance(content, list):
                content = "".join(part.get("text") or "" for part in content)
            # JSON can hold half of a surrogate pair, which no file could.
            text = content.encode(errors="replace").decode()
        except (ValueError, LookupError, TypeError, AttributeError):
            cause = f"its reply is no chat completion ({self._quote(_message(response))})"
            raise _PassingError(cause) from None
        with self._lock:
            self._replies += 1
        return Reply(
            self._address.hiding_secrets(text),
            is_refusal=bool(message.get("refusal"))
            or reason.startswith(("content_filter", "refusal")),
            cut_at=self._max_tokens if reason == "length" else None,
        )

    def _quote(self, said: object) -> str:
        text = " ".join(self._address.hiding_hints(str(said)).split())
        return "".join(filter(str.isprintable, text[:200])).rstrip(".")

    def _error(self, cause: str) -> ModelError:
        kept = ". The answers so far are saved; run again to go on" if self._replies else ""
        return ModelError(f"api:{self._model} at {self._address}: {cause}{kept}")


def _message(response: Any) -> object:
    with suppress(ValueError, LookupError, TypeError):
        return response.json()["error"]["message"]
    return response.text


def _retry_after(headers: Mapping[str, str]) -> float | None:
    """In seconds, whether the server gives milliseconds, seconds or a date."""
    for name, unit in ("retry-after-ms", 0.001), ("retry-after", 1):
        if re.fullmatch(r"\d+(\.\d+)?", value := headers.get(name, "").strip()):
            return float(value) * unit
    with suppress(ValueError):
        return max(0, parsedate_to_datetime(value).timestamp() - time.time())
    return None
