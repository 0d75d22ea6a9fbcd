import pytest

PLACES = ["north", "south", "east", "west", "upper", "lower", "inner", "outer"]


@pytest.fixture(scope="session")
def texts():
    """Model-written. The unknown terms come in a known order: QXV, ZKT, VRB, then the rest."""
    frames = {"QXV {} pump leaking": 9, "{} ZKT motor noisy": 6, "{} VRB alarm": 4}
    rows = [frame.format(place) for frame, n in frames.items() for place in PLACES * n]
    markup = "<svg onload=document.title='run'> oil leak"
    return [*rows, "4QZ service", "12QZ service", "fix the wind screen now", markup]
