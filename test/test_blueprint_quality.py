import json
from pathlib import Path

import pytest

from hearthwright.blueprint.document import build_blueprint, load_blueprint, load_design_plan
from hearthwright.blueprint.quality import DesignPlan, grade
from hearthwright.model.errors import StepError

LODGE = Path(__file__).parents[1] / "examples" / "blueprints" / "lodge.json"


def fill(block, low, high, op="fill"):
    return {"op": op, "block": block, "from": low, "to": high}


PARTS = {
    "foundation": fill("stone", [0, 0, 0], [8, 0, 8]),
    "walls": fill("bricks", [0, 1, 0], [8, 4, 8], "we_walls"),
    "roof": fill("oak_planks", [0, 5, 0], [8, 5, 8]),
}
DOOR = {"op": "door", "block": "oak_door", "pos": [4, 1, 0], "facing": "south"}
HOUSE = DesignPlan(build_type="house")


def built(*steps):
    return build_blueprint({"steps": steps})


def found(feature, *steps):
    return grade(built(*steps), DesignPlan(features=[feature])).features[feature]


@pytest.mark.parametrize("width", [7, 9, 15])
def test_the_example_answers_its_own_plan(width):
    given = {"width": width}
    result = grade(load_blueprint(LODGE, parameters=given), load_design_plan(LODGE, parameters=given))
    assert result.score == 1 and not result.findings and list(result.features.values()) == [True] * 4


@pytest.mark.parametrize(("lost", "score"), [(None, 1), ("foundation", 0.9), ("walls", 0.8), ("roof", 0.9)])
def test_each_part_of_a_building_has_its_factor(lost, score):
    result = grade(built(*(step for part, step in PARTS.items() if part != lost)), HOUSE)
    assert result.score == score and result.ok
    assert [lost in finding.message for finding in result.findings] == [True] * bool(lost)


def test_a_feature_counts_by_its_blocks_and_not_by_its_operation():
    house = PARTS.values()
    assert found("door", *house, DOOR)
    assert found("door", *house, DOOR, PARTS["walls"]) is False
    assert found("Windows", *house, fill("glass", [2, 2, 0], [3, 3, 0]))
    assert found("windows", *house, fill("bricks", [1, 2, 0], [7, 2, 0], "window_strip")) is False
    assert found("flat_roof", *house) and found("gable_roof", *house) is False


def test_a_roof_of_stairs_is_neither_a_staircase_nor_an_arch():
    result = grade(load_blueprint(LODGE), DesignPlan(features=["stairs", "staircase", "archway"]))
    assert set(result.features.values()) == {False} and result.score == 0.49
    shed = fill("stone", [0, 0, 0], [6, 3, 4], "we_walls"), fill("stone", [0, 4, 0], [6, 5, 4])
    hip = fill("oak_planks", [0, 5, 0], [8, 5, 8], "roof_hip")
    assert found("arch", PARTS["walls"], hip) is False
    assert found("arch", *shed, fill("air", [2, 4, 1], [4, 4, 3])) is False


def test_arches_battlements_and_moats_are_told_from_plain_things():
    wall, hole = fill("stone", [0, 0, 0], [8, 5, 1]), fill("air", [3, 0, 0], [5, 2, 1])
    assert found("archway", wall, hole) is False
    assert found("archway", wall, hole, fill("air", [4, 3, 0], [4, 3, 1]))
    assert found("battlements", wall) is False
    assert found("crenellations", wall, fill("stone", [0, 6, 0], [8, 6, 0], "window_strip"))
    assert found("moat", *PARTS.values(), fill("water", [-2, 0, -2], [10, 0, 10], "we_walls"))
    assert found("moat", *PARTS.values(), fill("water", [-2, 0, -2], [10, 0, -2])) is False


def test_thresholds_decide_and_unknown_features_are_unchecked():
    build = built(*PARTS.values(), DOOR)
    plan = DesignPlan(features=["carved door", "chimney", "gargoyles", "no windows"])
    result = grade(build, plan)
    assert list(result.to_dict()["features"].values()) == ["found", "missing", "unchecked", "unchecked"]
    assert result.score == 0.7 and not result.ok
    assert sum(finding.severity == "note" for finding in result.findings) == 3
    assert grade(build, plan, require_features=False).ok
    assert not grade(build, plan, require_features=False, minimum=0.71).ok


def test_proportions_are_those_of_the_blocks():
    build = build_blueprint({"size": [20, 6, 20], "steps": list(PARTS.values())})
    assert grade(build, DesignPlan(dimensions={"width": 10, "height": 6, "depth": 9})).score == 1
    assert grade(build, DesignPlan(dimensions={"width": 20, "height": 6, "depth": 9})).score == 0.95


def test_only_a_building_needs_walls():
    tree = built(fill("oak_log", [2, 0, 2], [2, 4, 2]), fill("oak_leaves", [0, 5, 0], [4, 6, 4]))
    assert grade(tree, DesignPlan(features=["trunk", "leaves"])).score == 1
    assert grade(tree, HOUSE).score == 0.648


def test_a_plan_is_read_from_its_own_file_or_from_a_blueprint(tmp_path):
    def read(document):
        (tmp_path / "p.json").write_text(json.dumps(document), "utf-8")
        return load_design_plan(tmp_path / "p.json")

    plan = {"dimensions": {"width": "9"}, "style": "plain", "materials": {}, "features": ["door"]}
    assert read(plan) == read({"steps": [], "designPlan": plan})
    assert read(plan) == DesignPlan(features=["door"], dimensions={"width": 9})
    assert read({"steps": []}) is None
    for bad in {"feature": ["door"], "dimensions": {}}, {"dimensions": {"hieght": 3}}, {"style": "x"}, []:
        with pytest.raises(StepError, match="design plan"):
            read(bad)
