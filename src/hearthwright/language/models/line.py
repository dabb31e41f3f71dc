"""One question to a model and its typed answer, within the caps. Every failure becomes a plain error."""

import asyncio
from collections.abc import Sequence
from decimal import Decimal
from typing import TypeVar

import pydantic_ai
from pydantic import BaseModel
from pydantic_ai import Agent, BinaryContent, NativeOutput
from pydantic_ai import exceptions as failures
from pydantic_ai.models import Model
from pydantic_ai.usage import RunUsage, UsageLimits

from hearthwright.language.models.clients import connect
from hearthwright.language.models.endpoint import Endpoint
from hearthwright.language.models.usage import Caps, Usage
from hearthwright.model.errors import HearthwrightError, RequestError, UnreachableError

RETRIES = 2
"""Both of a request that fails on the way, and of an answer that does not fit its schema."""

# The banner is also what starts pydantic-ai's check for a newer version.
pydantic_ai.BANNER_ENABLED = False

Answer = TypeVar("Answer", bound=BaseModel)

_WITHOUT = "--model none builds without a model."


class Line:
    def __init__(self, endpoint: Endpoint, caps: Caps, model: Model | None = None) -> None:
        self.endpoint, self.caps, self._model = endpoint, caps, model
        self._spent = RunUsage()

    @property
    def usage(self) -> Usage:
        spent = self._spent
        # A local model may share its name with a hosted one, but not its price.
        cost = None if spent.cost is None or self.endpoint.protocol == "local" else float(spent.cost)
        return Usage(
            model=str(self.endpoint),
            requests=spent.requests,
            input_tokens=spent.input_tokens,
            output_tokens=spent.output_tokens,
            cost_usd=cost,
        )

    def ask(
        self, schema: type[Answer], instructions: str, question: str, pictures: Sequence[bytes] = ()
    ) -> Answer:
        """Raises UnreachableError for no answer, and RequestError for a useless one or a cap."""
        try:
            return asyncio.run(self._answer(schema, instructions, question, pictures))
        except Exception as cause:  # A server's nonsense can surface as any error of any vendor's client.
            error = self._explained(cause, with_pictures=bool(pictures))
        # Raised out here, so that no traceback holds the client's error, which may quote the key.
        error.message += f" Spent: {self.usage}." * bool(self.usage.tokens)
        raise error

    async def _answer(
        self, schema: type[Answer], instructions: str, question: str, pictures: Sequence[bytes]
    ) -> Answer:
        caps, usage = self.caps, self.usage
        # Three characters to a token errs on the safe side.
        room = caps.tokens - usage.tokens - len(instructions + question) // 3
        if room <= 0:
            raise failures.UsageLimitExceeded("tokens")
        if (usage.cost_usd or 0) >= caps.dollars:
            raise failures.UsageLimitExceeded("cost")
        async with asyncio.timeout(caps.seconds):
            agent = Agent(
                self._model or await connect(self.endpoint),
                output_type=NativeOutput(schema),
                instructions=instructions,
                retries=RETRIES,
            )
            dollars = None if self.endpoint.protocol == "local" else Decimal(str(caps.dollars))
            async with agent:
                result = await agent.run(
                    [question, *(BinaryContent(each, media_type="image/jpeg") for each in pictures)]
                    if pictures
                    else question,
                    model_settings={"max_tokens": min(caps.reply_tokens, room), "max_retries": RETRIES},
                    usage=self._spent,
                    usage_limits=UsageLimits(total_tokens_limit=caps.tokens, cost_limit=dollars),
                )
        return result.output

    def _explained(self, cause: Exception, *, with_pictures: bool) -> HearthwrightError:
        endpoint, caps = self.endpoint, self.caps
        status = cause.status_code if isinstance(cause, failures.ModelHTTPError) else None

        def unreachable(what: str, remedy: str) -> UnreachableError:
            return UnreachableError(f"Asked {endpoint}, but {what}.", remedy=f"{remedy} {_WITHOUT}")

        def useless(what: str, remedy: str) -> RequestError:
            return RequestError(f"Asked {endpoint}, but {what}.", remedy=f"{remedy} {_WITHOUT}")

        if isinstance(cause, failures.UsageLimitExceeded):
            by_cost = (self.usage.cost_usd or 0) >= caps.dollars
            cap, variable = (
                (f"${caps.dollars:g}", "COST") if by_cost else (f"{caps.tokens:,} tokens", "TOKENS")
            )
            return RequestError(
                f"This request needs more than its cap of {cap}.",
                remedy=f"Raise HEARTHWRIGHT_MAX_{variable}. {_WITHOUT}",
            )
        if isinstance(cause, TimeoutError | failures.ModelTimeoutError):
            return unreachable(
                f"no answer came within {caps.seconds:g} s", "Try again, or raise HEARTHWRIGHT_MODEL_TIMEOUT."
            )
        if isinstance(cause, failures.ModelAuthenticationError) or status in (401, 403):
            what = "it refused the key" if endpoint.key else "it wants a key"
            return unreachable(what, f"Set {endpoint.key_variable} to a valid one.")
        if isinstance(cause, failures.ModelQuotaExceededError):
            return unreachable("the account's quota is used up", "Add credit, or choose another --model.")
        if isinstance(cause, failures.ModelRateLimitError) or status == 429:
            return unreachable(
                "its rate limit (HTTP 429) outlasted the retries", "Wait a minute, or choose another --model."
            )
        if isinstance(cause, failures.ModelConnectionError):
            return unreachable("no connection could be made", "Check that it is running, and the address.")
        if isinstance(cause, failures.ModelNotFoundError) or status == 404:
            return unreachable("it has no such model or path", "Check --model and --model-url.")
        if isinstance(cause, failures.ModelContextWindowExceededError):
            return useless("the question is too long for it", "Give it a context of at least 4,096 tokens.")
        if isinstance(cause, failures.OutputTokenLimitExceeded):
            return useless(
                "its answer was cut off",
                "Raise HEARTHWRIGHT_MAX_REPLY_TOKENS, HEARTHWRIGHT_MAX_TOKENS or the model's context.",
            )
        if isinstance(cause, failures.ContentFilterError):
            return useless("it declined to answer", "Put the request in other words.")
        if isinstance(cause, failures.OutputRetriesExceeded):
            return useless(
                f"none of its {RETRIES + 1} answers was the JSON that it was asked for",
                "Choose a model and a server that follow a JSON schema.",
            )
        said = cause.body if isinstance(cause, failures.ModelHTTPError) else cause
        quoted = repr(" ".join(endpoint.without_secrets(str(said)).split())[:200])
        remedy = "Check that it can see pictures." if with_pictures else "Check --model and --model-url."
        if status and status >= 500:
            return unreachable(f"it failed with HTTP {status}: {quoted}", f"Try again later. {remedy}")
        if status:
            return useless(f"it rejected the request with HTTP {status}: {quoted}", remedy)
        return useless(f"the exchange failed: {quoted}", remedy)
