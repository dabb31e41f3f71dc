"""The library's version. A seed gives the same building within one version."""

__version__ = "0.1.0"
