"""Terrain that a building stands on, whether made up, read from a file or surveyed."""

from dataclasses import KW_ONLY, dataclass

import numpy as np
from numpy.typing import NDArray

from hearthwright.model.errors import DesignError


@dataclass(frozen=True, eq=False)
class Ground:
    """Arrays are indexed [x, z]."""

    heights: NDArray[np.int_]
    """The y of the top block of soil or rock, under any water."""
    _: KW_ONLY
    water: NDArray[np.int_] | None = None
    """How many blocks of water lie on that top block."""
    obstacles: NDArray[np.bool_] | None = None
    """Columns that must be left alone."""
    site: tuple[int, int] | None = None
    """The column that a house is centred on. Left out, it finds a good place."""

    def __post_init__(self) -> None:
        for name, kind in ("heights", int), ("water", int), ("obstacles", bool):
            given = getattr(self, name)
            if given is None:
                continue
            object.__setattr__(self, name, np.array(given, dtype=kind))
            if np.ndim(given) != 2 or np.shape(given) != self.heights.shape or not np.size(given):
                raise DesignError(
                    f"This array has the shape {np.shape(given)}.",
                    fields=[f"ground/{name}"],
                    remedy="Give two-dimensional arrays of one shape, indexed [x, z].",
                )
        if self.site is not None:
            site = np.asarray(self.site)
            if (
                site.shape != (2,)
                or site.dtype.kind not in "iu"
                or not np.all((site >= 0) & (site < self.heights.shape))
            ):
                raise DesignError(
                    f"{self.site!r} is not a column of this ground.",
                    fields=["ground/site"],
                    remedy="Give two whole numbers (x, z) that index its arrays.",
                )
            object.__setattr__(self, "site", tuple(site.tolist()))
