"""Which language model a request uses, if any, from the flags, the environment and `.env`."""

from __future__ import annotations

import re
from dataclasses import dataclass
from importlib.util import find_spec
from typing import TYPE_CHECKING

from pydantic import Field, SecretStr

from hearthwright.language.models.endpoint import Endpoint, Protocol, checked_url
from hearthwright.language.models.usage import Caps
from hearthwright.model.errors import HearthwrightError
from hearthwright.workshop.settings import Settings

if TYPE_CHECKING:
    from hearthwright.language.models.advisor import Advisor


@dataclass(frozen=True)
class _Vendor:
    words: tuple[str, ...]
    names: str
    """A pattern for its models' names."""
    default: str
    keys: tuple[str, ...]
    url: str


_VENDORS: dict[Protocol, _Vendor] = {
    "google": _Vendor(
        ("google", "gemini"),
        "gemini-.*",
        "gemini-3.8-flash",
        ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
        "GOOGLE_GEMINI_BASE_URL",
    ),
    "anthropic": _Vendor(
        ("anthropic", "claude"),
        "claude-.*",
        "claude-sonnet-5-5",
        ("ANTHROPIC_API_KEY",),
        "ANTHROPIC_BASE_URL",
    ),
    "openai": _Vendor(
        ("openai", "gpt"), r"gpt-\d.*|o\d.*", "gpt-6.2-sol", ("OPENAI_API_KEY",), "OPENAI_BASE_URL"
    ),
}


class ModelSettings(Settings):
    hearthwright_model: str = ""
    hearthwright_model_url: str = ""
    hearthwright_model_key: SecretStr = SecretStr("")
    google_api_key: SecretStr = SecretStr("")
    gemini_api_key: SecretStr = SecretStr("")
    anthropic_api_key: SecretStr = SecretStr("")
    openai_api_key: SecretStr = SecretStr("")
    google_gemini_base_url: str = ""
    anthropic_base_url: str = ""
    openai_base_url: str = ""

    def value(self, variable: str) -> str:
        found = getattr(self, variable.lower())
        return str(found.get_secret_value() if isinstance(found, SecretStr) else found).strip()


class CapSettings(Settings):
    hearthwright_max_tokens: int = Field(Caps.tokens, gt=0, description="a number of tokens, such as 100000")
    hearthwright_max_cost: float = Field(Caps.dollars, gt=0, description="US dollars above 0, such as 0.50")
    hearthwright_max_reply_tokens: int = Field(Caps.reply_tokens, gt=0, description="a number, such as 4000")
    hearthwright_model_timeout: float = Field(Caps.seconds, gt=0, description="seconds, such as 300")


def advisor_for(model: str | None = None, url: str | None = None) -> Advisor | None:
    """None if the reader is to work alone. Nothing is sent yet. Each request needs its own, for the caps."""
    if (model or "").strip().lower() == "none":
        return None
    settings = ModelSettings.read()
    if (endpoint := _chosen(settings, (model or "").strip(), (url or "").strip())) is None:
        return None
    if find_spec("pydantic_ai") is None:
        # A key that is there for some other program is no reason to fail.
        if not endpoint.chosen_by.startswith(("--", "HEARTHWRIGHT")):
            return None
        raise HearthwrightError(
            "A language model needs the `llm` extra.", remedy='Run: pip install "hearthwright[llm]"'
        )
    if not re.fullmatch("[!-~]*", endpoint.key):
        raise HearthwrightError(
            f"{endpoint.key_variable} holds a space or a character that no key has.", remedy="Paste it again."
        )
    from hearthwright.language.models.advisor import Advisor

    caps = CapSettings.read()
    return Advisor(
        endpoint,
        Caps(
            tokens=caps.hearthwright_max_tokens,
            dollars=caps.hearthwright_max_cost,
            reply_tokens=caps.hearthwright_max_reply_tokens,
            seconds=caps.hearthwright_model_timeout,
        ),
    )


def _chosen(settings: ModelSettings, model: str, url: str) -> Endpoint | None:
    if "://" in model and not url:
        model, url = "", model
    by = "--model" if model else "--model-url" if url else ""
    url_origin = "--model-url" if url else "HEARTHWRIGHT_MODEL_URL"
    if not model and (model := settings.value("HEARTHWRIGHT_MODEL")).lower() == "none":
        if not url:
            return None
        model = ""
    by = by or ("HEARTHWRIGHT_MODEL" if model else "")
    word, _, rest = model.partition(":")
    for protocol, vendor in _VENDORS.items():
        if word.lower() in vendor.words:
            return _hosted(settings, protocol, rest, url, by)
    name = rest if word.lower() == "local" else model
    maker = next(
        (each for each, vendor in _VENDORS.items() if re.fullmatch(vendor.names, model.lower())), None
    )
    key_variable = "HEARTHWRIGHT_MODEL_KEY"
    url = url or settings.value("HEARTHWRIGHT_MODEL_URL")
    if not url and maker:
        return _hosted(settings, maker, model.lower(), "", by)
    if not url and (url := settings.value("OPENAI_BASE_URL")):
        url_origin, key_variable = "OPENAI_BASE_URL", "OPENAI_API_KEY"
    if url:
        return Endpoint(
            protocol="local",
            name=name,
            url=checked_url(url, "local", url_origin),
            key=settings.value(key_variable),
            key_variable=key_variable,
            chosen_by=by or url_origin,
        )
    if model:
        raise HearthwrightError(
            f"{by} names neither a vendor nor one of their models, and no address is set.",
            remedy="Give gemini, claude, openai or none. For a local model, add an address, "
            "as in --model-url http://localhost:11434/v1.",
        )
    for protocol, vendor in _VENDORS.items():
        if variable := next(filter(settings.value, vendor.keys), None):
            return _hosted(settings, protocol, "", "", variable)
    return None


def _hosted(settings: ModelSettings, protocol: Protocol, name: str, url: str, by: str) -> Endpoint:
    vendor = _VENDORS[protocol]
    address = url or settings.value(vendor.url)
    variable = next(filter(settings.value, vendor.keys), vendor.keys[-1])
    if not settings.value(variable) and not (address and protocol == "openai"):
        raise HearthwrightError(
            f"{by} asks for a model of {protocol}'s, and {variable} is not set.",
            remedy="Set it in the environment or in .env. A local model needs no key: give --model-url. "
            "--model none builds without a model.",
        )
    return Endpoint(
        protocol=protocol,
        name=name or vendor.default,
        url=checked_url(address, protocol, "--model-url" if url else vendor.url) if address else None,
        key=settings.value(variable),
        key_variable=variable,
        chosen_by=by,
    )
