from benchmarks.accuracy import OURS, below_floors

FLOORS = {"recipes, bare": {"whole": 0.7}}


def faults(**figures):
    return below_floors([("recipes", "bare", OURS, figures), ("recipes", "bare", "a peer", {"whole": 0})], FLOORS)


def test_a_figure_at_its_floor_passes():
    assert faults(whole=0.7) == []


def test_a_figure_below_its_floor_is_named():
    assert faults(whole=0.69) == ["recipes, bare: whole is 0.69, below its floor of 0.7"]


def test_an_error_or_a_missing_figure_fails():
    assert faults(whole=1, errors=2) == ["recipes, bare: 2 pages gave an error"]
    assert below_floors([], FLOORS)
