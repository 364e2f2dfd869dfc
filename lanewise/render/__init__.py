"""Pictures for people: scene.png and annotated.mp4."""

from lanewise.render.annotated import Clip, write_annotated
from lanewise.render.scene_picture import draw_scene

__all__ = ["Clip", "draw_scene", "write_annotated"]
