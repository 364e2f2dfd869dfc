"""The panel under scene.png: a heading, each pattern and zone, and the notices."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

import numpy as np

from lanewise.render.lanes import ZONES, badge
from lanewise.render.palette import INK, MUTED, YELLOW
from lanewise.render.sprite import Image, Sprite
from lanewise.render.text import label, wrap
from lanewise.summary import pattern_remarks
from patterns.scene.model import Scene
from tracepoints.tracks import Ints

MARGIN_PX, GUTTER_PX, ROW_PX, KEY_PX = 24, 36, 31, 42
HEADING_PX, TEXT_PX = 21, 15
#: A column this wide holds a learned name and its count.
LEAST_COLUMN_PX = 380


def draw_legend(
    scene: Scene, assignments: Ints, notices: Sequence[str], width_px: int, counts: Counter[int] | None = None
) -> Image:
    inner_px = width_px - 2 * MARGIN_PX
    entries = _entries(scene, counts)
    widest_px = max((label(f"{name}  {detail}", TEXT_PX).width for _, name, detail in entries), default=0)
    columns = max(inner_px // max(LEAST_COLUMN_PX, widest_px + KEY_PX + GUTTER_PX), 1)
    rows, column_px = ceil(len(entries) / columns), (inner_px + GUTTER_PX) // columns
    lines = [line for notice in notices for line in wrap(notice, TEXT_PX, inner_px)]
    entries_top = MARGIN_PX + ROW_PX + 8
    notices_top = entries_top + rows * ROW_PX + 4
    panel = np.full((notices_top + len(lines) * (TEXT_PX + 9) + MARGIN_PX // 2, width_px, 3), INK, np.uint8)

    heading = label(_heading(len(scene.patterns)), HEADING_PX, bold=True)
    heading.paste(panel, MARGIN_PX, MARGIN_PX - 6)
    coverage = label(
        f"Tracks on a pattern: {(assignments >= 0).sum():,} of {len(assignments):,}", TEXT_PX, colour=MUTED
    )
    if len(assignments):
        coverage.paste(panel, width_px - MARGIN_PX - coverage.width, MARGIN_PX)
    for index, (key, name, detail) in enumerate(entries):
        left, top = MARGIN_PX + index // rows * column_px, entries_top + index % rows * ROW_PX
        text_left, right = left + max(KEY_PX, key.width + 6), left + column_px - GUTTER_PX
        note = label(detail, TEXT_PX, colour=MUTED)
        key.paste(panel, left, top)
        label(name, TEXT_PX, max_width_px=right - text_left - note.width - 10).paste(panel, text_left, top)
        note.paste(panel, right - note.width, top)
    for index, line in enumerate(lines):
        label(line, TEXT_PX, colour=YELLOW, max_width_px=inner_px).paste(
            panel, MARGIN_PX, notices_top + index * (TEXT_PX + 9)
        )
    return panel


def _heading(patterns: int) -> str:
    return {0: "No patterns learned", 1: "1 pattern"}.get(patterns, f"{patterns} patterns")


def _entries(scene: Scene, counts: Counter[int] | None) -> list[tuple[Sprite, str, str]]:
    """Each row's key, name and detail. Zones of one kind and name share a row."""
    entries = [
        (badge(pattern, TEXT_PX), pattern.name, remark)
        for pattern, remark in zip(scene.patterns, pattern_remarks(scene, counts), strict=True)
    ]
    for kind, name in dict.fromkeys((zone.kind, zone.name) for zone in scene.zones):
        title, colour = ZONES[kind]
        entries.append(
            (
                label("--", TEXT_PX, colour, 0.25, colour=colour, bold=True),
                f"{title}: {name}" if name else title,
                "",
            )
        )
    return entries
