"""The player of prismarine-physics walks our routes through every example."""

import pytest
from example_houses import EXAMPLES, example
from tours import tours, unrepeated
from walker import walk


@pytest.mark.sweep(every=2)
@pytest.mark.parametrize("name", EXAMPLES)
def test_the_physics_player_gets_to_every_room_and_access_place_and_back(name):
    build = example(name)
    routes = tours(build)
    assert all(routes.values())
    routes = unrepeated(routes)
    x, y, z = head = build.layout.approach[0]
    *stuck, skyward = walk(build, [*routes.values(), [head, (x, y + 6, z)]])
    assert {goal: place for goal, place in zip(routes, stuck, strict=True) if place} == {}
    assert skyward, "a route that cannot be walked has to fail"
