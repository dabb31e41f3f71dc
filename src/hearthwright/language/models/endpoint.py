"""Which model is asked, and where."""

import re
from dataclasses import dataclass, field
from typing import Literal, TypeAlias
from urllib.parse import urlsplit

from hearthwright.model.errors import HearthwrightError

Protocol: TypeAlias = Literal["google", "anthropic", "openai", "local"]
"""`local` is any OpenAI-compatible address."""


@dataclass(frozen=True, kw_only=True)
class Endpoint:
    protocol: Protocol
    name: str = ""
    """Empty for the first model that a local server lists."""
    url: str | None = field(default=None, repr=False)
    key: str = field(default="", repr=False)
    key_variable: str = "HEARTHWRIGHT_MODEL_KEY"
    chosen_by: str = "--model"

    def __str__(self) -> str:
        name = f"{self.protocol}:{self.name}" if self.protocol != "local" else self.name or "the model"
        if self.url is None:
            return name
        # An address may hold a password or a key.
        parts = urlsplit(self.url)
        return f"{name} at {parts.scheme}://{parts.netloc.rpartition('@')[2]}"

    def without_secrets(self, text: str) -> str:
        """Servers quote keys back, whole or with the middle starred."""
        parts = urlsplit(self.url or "")
        for secret in filter(None, (self.key, parts.password, parts.query)):
            text = text.replace(secret, "[hidden]")
        return re.sub(r"\b(sk-|AIza)[\w*.-]{6,}", "[hidden]", text)


def checked_url(text: str, protocol: Protocol, origin: str) -> str:
    """Forgives a missing `http://` or `/v1`, and a pasted `/chat/completions`."""
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or not text.isprintable() or " " in text:
        raise HearthwrightError(
            f"{origin} is not a web address.", remedy="Write it like http://localhost:11434/v1."
        )
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    return parts._replace(path=path or "/v1" * (protocol in ("local", "openai"))).geturl()
