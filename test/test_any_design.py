"""Any design either builds, passes and keeps its stated values, or is refused with the fields at fault."""

from collections import Counter

from designs import changed_values, designs, sampled, verdict


def test_sampled_designs_build_or_are_refused_for_a_reason():
    verdicts = [verdict(design, seed) for seed, design in enumerate(sampled(designs(), 40))]
    assert [details for outcome, details in verdicts if outcome == "faulty"] == []
    assert Counter(outcome for outcome, _ in verdicts)["built"] >= 0.95 * len(verdicts) > 0


def test_a_changed_value_is_noticed_and_a_filled_in_one_is_not():
    stated = {"volumes": [{"width": 9, "levels": [{}]}]}
    assert changed_values(stated, {"volumes": [{"width": 9, "depth": 7, "levels": [{"height": 4}]}]}) == []
    assert changed_values(stated, {"volumes": [{"width": 11, "levels": []}]}) == [
        "/volumes/0/width",
        "/volumes/0/levels",
    ]
