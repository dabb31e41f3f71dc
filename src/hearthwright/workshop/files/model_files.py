"""A Build as a 3D model, in the shape of a format's writer."""

from hearthwright.formats.writing import Options, Written
from hearthwright.model.build import Build
from hearthwright.preview.glb import glb_of


def write_glb(build: Build, options: Options) -> Written:
    return Written(glb_of(build, options.assets))
