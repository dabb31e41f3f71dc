"""Stand-ins for language models: scripted answers, in process or over loopback in each vendor's protocol."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from hearthwright.language.models.advisor import Advisor
from hearthwright.language.models.endpoint import Endpoint
from hearthwright.language.models.form import BLANK

TOKENS_IN, TOKENS_OUT = 700, 150
SILENCE = object()


def form(**fields):
    return BLANK.model_dump() | fields


def outline(**fields):
    plain = {"name": "Statue", "width": 3, "height": 6, "depth": 3, "materials": ["stone"], "features": []}
    return plain | fields


def step(shape="box", block="stone", start=(0, 0, 0), end=(2, 5, 2), state="any"):
    return {"shape": shape, "block": block, "state": state, "start": list(start), "end": list(end)}


def scripted(*answers):
    """An Advisor that gets these answers, the last one for ever, and the list of what it asks."""
    from pydantic_ai.messages import ModelResponse, TextPart
    from pydantic_ai.models.function import FunctionModel

    asked = []

    def reply(messages, info):
        asked.append(messages[-1].parts[-1].content)
        answer = answers[min(len(asked), len(answers)) - 1]
        return ModelResponse([TextPart(answer if isinstance(answer, str) else json.dumps(answer))])

    return Advisor(Endpoint(protocol="local", name="scripted"), model=FunctionModel(reply)), asked


@dataclass
class Vendor:
    url: str = ""
    requests: list = field(default_factory=list)
    """The headers, as one text, and the body of each POST."""


@contextmanager
def vendor(*answers):
    """An answer is JSON, raw text, a body as bytes, an HTTP status or SILENCE. The last one repeats."""
    seen, closing = Vendor(), threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send(200, json.dumps({"object": "list", "data": [{"id": "llama3.2:3b"}]}))

        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            seen.requests.append((str(self.headers), body))
            answer = answers[min(len(seen.requests), len(answers)) - 1]
            if answer is SILENCE:
                closing.wait()
            elif isinstance(answer, bytes):
                self.send(200, answer.decode(), "text/html")
            elif isinstance(answer, int):
                keys = [self.headers[name] for name in ("Authorization", "X-Api-Key", "X-Goog-Api-Key")]
                self.send(answer, json.dumps({"error": {"code": answer, "message": f"No, {keys}"}}))
            else:
                text = answer if isinstance(answer, str) else json.dumps(answer)
                speak = _claude if "/messages" in self.path else _openai if "/chat" in self.path else _gemini
                self.send(200, *speak(text, body))

        def send(self, status, text, kind="application/json"):
            with suppress(OSError):
                self.send_response(status)
                self.send_header("Content-Type", kind)
                self.send_header("Content-Length", str(len(text.encode())))
                self.send_header("Retry-After-Ms", "1")
                self.end_headers()
                self.wfile.write(text.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        seen.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield seen
        finally:
            closing.set()
            server.shutdown()


def _openai(text, body):
    choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": text}}
    usage = {
        "prompt_tokens": TOKENS_IN,
        "completion_tokens": TOKENS_OUT,
        "total_tokens": TOKENS_IN + TOKENS_OUT,
    }
    head = {"id": "1", "object": "chat.completion", "created": 1, "model": body["model"]}
    return (json.dumps(head | {"choices": [choice], "usage": usage}),)


def _gemini(text, body):
    candidate = {"content": {"role": "model", "parts": [{"text": text}]}, "finishReason": "STOP"}
    usage = {"promptTokenCount": TOKENS_IN, "candidatesTokenCount": TOKENS_OUT}
    return (json.dumps({"candidates": [candidate], "usageMetadata": usage}),)


def _claude(text, body):
    usage = {"input_tokens": TOKENS_IN, "output_tokens": TOKENS_OUT}
    message = {"id": "1", "type": "message", "role": "assistant", "model": body["model"], "usage": usage}
    if not body.get("stream"):
        return (
            json.dumps(message | {"content": [{"type": "text", "text": text}], "stop_reason": "end_turn"}),
        )
    events = {
        "message_start": {"message": message | {"content": []}},
        "content_block_start": {"index": 0, "content_block": {"type": "text", "text": ""}},
        "content_block_delta": {"index": 0, "delta": {"type": "text_delta", "text": text}},
        "content_block_stop": {"index": 0},
        "message_delta": {"delta": {"stop_reason": "end_turn"}, "usage": usage},
        "message_stop": {},
    }
    lines = (f"event: {kind}\ndata: {json.dumps({'type': kind} | data)}\n\n" for kind, data in events.items())
    return "".join(lines), "text/event-stream"
