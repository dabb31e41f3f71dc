"""From a Design to a Build: resolve, plan, then build on a canvas."""
