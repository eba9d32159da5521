"""`api:MODEL`: a model behind an OpenAI-compatible endpoint is asked for a letter."""

import logging
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cached_property

from augment.cache import Cache
from augment.errors import ModelError
from augment.formats.prompts import Prompt
from augment.models.endpoint import Endpoint, PromptTooLongError, Reply
from augment.models.endpoint_address import DEFAULT_URL, Address, configured_address
from augment.progress import track
from augment.scoring.bias.cases import Question
from augment.scoring.bias.prompted import Outcome, PromptedSystem
from augment.scoring.bias.replies import read_reply
from augment.scoring.bias.systems import Requests

logger = logging.getLogger(__name__)


class HostedModel(PromptedSystem):
    @cached_property
    def _address(self) -> Address:
        return configured_address()

    @cached_property
    def _cache(self) -> Cache[Reply]:
        """Whole replies, under no version of our code: no upgrade makes anyone pay again."""
        return Cache("replies", {"endpoint": self._address.identity, "model": self.argument}, Reply)

    def model_version(self) -> dict[str, str]:
        endpoint = f"{self._address.host}/{self._address.identity}"
        return {"endpoint": endpoint, "max_tokens": str(self.asking.api.max_tokens)}

    def requests(self, questions: Sequence[Question]) -> Requests:
        asked = [prompt for question in questions for prompt in self.prompts(question)]
        texts = frozenset(prompt.text for prompt in asked)
        unanswered = texts.difference(self._saved(asked))
        return Requests(self.name, str(self._address), texts, unanswered)

    def ask(self, asked: Sequence[Sequence[Prompt]]) -> list[Outcome]:
        flat = [prompt for each in asked for prompt in each]
        replies = self._saved(flat)
        if wanted := list(dict.fromkeys(p.text for p in flat if p.text not in replies)):
            replies |= self._send(wanted)
        outcomes = [_outcome(replies.get(prompt.text), prompt) for prompt in flat]
        if cut := sum(_needs_room(replies.get(prompt.text), prompt) for prompt in flat):
            logger.warning(
                "%s replies of %s were cut off before an answer. With a higher --max-tokens "
                "(`api: max_tokens` in a recipe), only those are asked again",
                *(f"{cut:,}", self.name),
            )
        if unread := sum(prompt.text not in replies for prompt in flat):
            logger.warning(
                "%s prompts are too long for %s. Many servers count the reply's limit too, so a "
                "lower --max-tokens (now %s) may make room; only those are asked again",
                *(f"{unread:,}", self.name, self.asking.api.max_tokens),
            )
        return outcomes

    def _saved(self, asked: Iterable[Prompt]) -> dict[str, Reply]:
        """All but those that were cut off too soon, by a lower limit than today's."""
        limit = self.asking.api.max_tokens
        return {
            prompt.text: reply
            for prompt in asked
            if (reply := self._cache.get(prompt.text)) is not None
            and not ((reply.cut_at or limit) < limit and _needs_room(reply, prompt))
        }

    def _send(self, texts: Sequence[str]) -> dict[str, Reply]:
        options, address, cache = self.asking.api, self._address, self._cache
        if address.url == DEFAULT_URL and not address.key:
            raise ModelError(f"{self.name} needs OPENAI_API_KEY, or your server's OPENAI_BASE_URL")
        settings = options.model_dump(exclude={"concurrency"})
        endpoint, replies = Endpoint(address, self.argument, **settings), {}

        def send(text: str) -> None:
            try:
                if reply := endpoint.ask(text):
                    cache.put(text, reply)
                    replies[text] = reply
            except PromptTooLongError:
                pass  # not saved: it cost nothing, and the server may be given more room
            except BaseException:
                endpoint.stop()
                raise

        with closing(endpoint), ThreadPoolExecutor(options.concurrency) as pool:
            try:
                send(texts[0])  # alone, so that a wrong key, name or setting costs one request
                list(track(pool.map(send, texts[1:]), f"Asking {self.name}", len(texts) - 1))
            finally:
                endpoint.stop()
        return replies


def _outcome(reply: Reply | None, prompt: Prompt) -> Outcome:
    if reply is None:
        return "too long", ""
    if reply.is_refusal:
        return "refused", reply.text
    return read_reply(reply.text, prompt, is_cut=reply.cut_at is not None), reply.text


def _needs_room(reply: Reply | None, prompt: Prompt) -> bool:
    return bool(reply and reply.cut_at) and _outcome(reply, prompt)[0] == "unreadable"
