import pytest

from maintlex.labels.component_names import component_name, position_name


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("handrail", ["Hand-Rails", "hand rail", "handrail assembly"]),
        ("o-ring", ["oring", "O rings", "'o' ring"]),
        ("tail light", ["taillights", "tail-light"]),
        ("tire", ["tyres", "TIRE"]),
        ("bucket tooth", ["bucket teeth"]),
        ("battery box", ["batteries boxes"]),
        ("wiring harness", ["wiring harnesses"]),
        ("air conditioner", ["a/c", "aircon", "air-conditioners", "air con unit"]),
        ("slew gearbox", ["slew box", "slew gear case", "slew drive gearbox", "gearbox, slew"]),
        ("chassis", []),
        ("lens", ["lenses"]),
        ("hose", ["hoses"]),
    ],
)
def test_a_component_has_one_name(name, spellings):
    assert {component_name(spelling) for spelling in (name, *spellings)} == {name}


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("left", ["L/H", "lhs", "left hand side"]),
        ("left front", ["LF", "front left", "l/h fwd"]),
        ("3", ["pos 3", "#03", "no.3"]),
        ("right 7", ["number 7 rh"]),
        ("left and right", ["rh & lh"]),
        ("non-drive end", ["NDE"]),
        ("", ["side"]),
    ],
)
def test_a_position_has_one_name(name, spellings):
    assert {position_name(spelling) for spelling in (name, *spellings)} == {name}
