"""pydantic-ai's client for each protocol. Each vendor's package is slow to import, so only one is."""

from contextlib import suppress

from pydantic_ai.models import Model

from hearthwright.language.models.endpoint import Endpoint


async def connect(endpoint: Endpoint) -> Model:
    if endpoint.protocol == "google":
        from pydantic_ai.models.google import GoogleModel
        from pydantic_ai.providers.google import GoogleProvider

        return GoogleModel(
            endpoint.name, provider=GoogleProvider(api_key=endpoint.key, base_url=endpoint.url)
        )
    if endpoint.protocol == "anthropic":
        from pydantic_ai.models.anthropic import AnthropicModel
        from pydantic_ai.providers.anthropic import AnthropicProvider

        return AnthropicModel(
            endpoint.name, provider=AnthropicProvider(api_key=endpoint.key, base_url=endpoint.url)
        )
    from openai import OpenAIError
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider

    # With no key at all, the client would send OPENAI_API_KEY to whatever address this is.
    provider = OpenAIProvider(api_key=endpoint.key or "none", base_url=endpoint.url)
    name = endpoint.name
    if not name:
        # A server of one model takes any name, and need not list it.
        with suppress(OpenAIError, AttributeError, LookupError, TypeError, ValueError):
            name = (await provider.client.with_options(max_retries=0).models.list()).data[0].id
    return OpenAIChatModel(name or "default", provider=provider)
