"""The addresses at which the console serves a build's picture, model and materials."""

from functools import lru_cache
from threading import Semaphore

from fastapi import FastAPI, Response

from hearthwright.workshop.studio import Studio

_TILE = 300, 240
_KEPT = {"Cache-Control": "private, max-age=86400, immutable"}


def add_routes(app: FastAPI, studio: Studio) -> None:
    """These routes are not async, so they run in threads."""
    drawing = Semaphore(1)  # a grid of pictures at once would starve the model that is being looked at

    @lru_cache(256)
    def tile(id: str) -> bytes:
        with drawing:
            return studio.picture(id, size=_TILE)

    @app.get("/pieces/{id}/picture.png")
    def picture(id: str) -> Response:
        return Response(tile(id), media_type="image/png", headers=_KEPT)

    @app.get("/pieces/{id}/model.glb")
    def model(id: str, level: int | None = None) -> Response:
        return Response(studio.model(id, level=level), media_type="model/gltf-binary", headers=_KEPT)

    @app.get("/pieces/{id}/materials.csv")
    def materials(id: str, raw: bool = False) -> Response:
        return Response(studio.materials(id, raw=raw).to_csv(), media_type="text/csv")
