import numpy as np
import pytest

from lanewise.render import draw_scene, plot
from lanewise.render.palette import PATTERN_COLOURS, RED
from patterns.scene.model import Pattern, Scene, Zone
from tracepoints.tracks import Tracks

UNASSIGNED = np.array([-1])
NO_TRACKS = Tracks.from_columns([], [], []), np.zeros(0, int)
PICTURE = np.full((240, 320, 3), 90, np.uint8)


def pixels_of(image, colour):
    """(n, 2) x and y of the pixels that have about this colour."""
    return np.argwhere((np.abs(image.astype(int) - colour) < 25).all(axis=2))[:, ::-1]


@pytest.mark.parametrize("picture_shape", [(240, 320, 3), (1200, 1600, 3)])
def test_lanes_lie_in_place_whatever_the_pictures_resolution(scene, tracks, picture_shape):
    picture = np.full(picture_shape, 90, np.uint8)
    road = draw_scene(scene, tracks, UNASSIGNED, picture)[:900]
    assert road.shape == (900, 1200, 3)
    for pattern in scene.patterns:
        y = np.median(pixels_of(road, PATTERN_COLOURS[pattern.id])[:, 1])
        assert y == pytest.approx(pattern.centre[0][1] * 900 / 240, abs=2)
    assert (picture == 90).all()


def test_an_arrow_marks_the_end_that_traffic_leaves_by(scene):
    road = draw_scene(scene, *NO_TRACKS, PICTURE)[:900]
    for pattern in scene.patterns:
        x = pixels_of(road, PATTERN_COLOURS[pattern.id])[:, 0]
        entry, leaving = (np.sum(np.abs(x - end[0] * 1200 / 320) < 15) for end in pattern.centre)
        assert leaving > 2 * entry


def test_a_forbidden_pattern_is_red(scene):
    assert not len(pixels_of(draw_scene(scene, *NO_TRACKS, PICTURE), RED))
    scene.patterns[1].allowed = False
    assert np.median(pixels_of(draw_scene(scene, *NO_TRACKS, PICTURE), RED)[:, 1]) == pytest.approx(
        525, abs=15
    )


def test_a_zone_tints_its_inside_only(scene):
    plain = draw_scene(scene, *NO_TRACKS, PICTURE)
    scene.zones.append(Zone(kind="guide", polygon=[(100, 180), (200, 180), (200, 230), (100, 230)]))
    changed = (draw_scene(scene, *NO_TRACKS, PICTURE)[:900] != plain[:900]).any(axis=2)
    assert changed[760, 560] and not changed[:660].any()


@pytest.mark.parametrize(("y_axis", "first_is_above"), [("down", True), ("up", False)])
def test_a_plot_follows_the_scenes_y_axis(scene, y_axis, first_is_above):
    image = draw_scene(scene.model_copy(update={"y_axis": y_axis, "frame_size": None}), *NO_TRACKS, None)
    first, second = (np.median(pixels_of(image, colour)[:, 1]) for colour in PATTERN_COLOURS[:2])
    assert (first < second) == first_is_above


@pytest.mark.parametrize(("corner", "said"), [((600, 20), "y is stretched"), ((20, 600), "x is stretched")])
def test_a_long_thin_road_is_stretched_and_says_so(corner, said):
    points = np.array([(0, 0), corner]) + 5e6
    view = plot.fit_view(points, (1280, 900), y_up=True)
    assert np.ptp(view(points), axis=0).min() > 400
    assert ((view(points) > 0) & (view(points) < view.size)).all()
    assert said in plot.stretch_notices(view)[0]


def test_a_junction_is_drawn_to_scale():
    assert not plot.stretch_notices(plot.fit_view(np.array([(0, 0), (80, 50)]), (1280, 900), y_up=False))


@pytest.mark.parametrize("picture", [None, PICTURE])
@pytest.mark.parametrize("points", [0, 1])
def test_an_empty_scene_is_drawn_with_its_notices(tracks, picture, points):
    arguments = Scene(), tracks[:points], UNASSIGNED[:points], picture
    plain, noted = draw_scene(*arguments), draw_scene(*arguments, ["Too little traffic. " * 30])
    assert noted.shape[0] > plain.shape[0] + 48


def test_patterns_that_users_mangled_are_drawn(scene):
    scene.patterns += [
        Pattern(id=2, name="", count=0, centre=[(5, 5), (5, 5), (5, 5.01)]),
        Pattern(id=10**6, name="Straße 中山路\n" * 500, count=1, centre=[(-1e9, 0), (1e9, 9)], width=9),
    ]
    assert len(pixels_of(draw_scene(scene, *NO_TRACKS, PICTURE)[:900], PATTERN_COLOURS[0])) > 1000
