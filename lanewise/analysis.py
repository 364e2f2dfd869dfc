"""The main job: footage in, a run folder out."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from detectors.core.rule import Rule
from detectors.plugins import given_rules
from lanewise.export.files import SCENE_PICTURE, export_run
from lanewise.export.kept_footage import keep_footage
from lanewise.export.pictures import write_scene_picture, write_video
from lanewise.export.reattach import unmatched_notices
from lanewise.export.run_folder import (
    SUMMARY,
    camera_folders,
    check_free,
    check_keeps_video,
    scenes_unchanged,
    store_results,
)
from lanewise.ingest.options import InputOptions
from lanewise.ingest.reading import Reader
from lanewise.ingest.resume import forget, note_writing, was_writing
from lanewise.inputs import ANNOTATED, PathLike, input_files
from lanewise.inputs.run_files import run_folder_of, would_be_written
from lanewise.progress import Progress
from lanewise.results import Result, check_orientation, fitted_scene, learned_scene
from lanewise.run.lock import locked
from lanewise.scenes.file import SCENE, given_scene
from lanewise.store import opened
from lanewise.store.cameras import DEFAULT_BIN_S
from lanewise.summary import describe_result
from lanewise.tables.counts import check_span
from patterns.scene.model import Scene
from tracepoints.atomic import atomic_path, remove_stale_drafts
from tracepoints.errors import InputError


def analyze(
    inputs: PathLike | Sequence[PathLike],
    output: PathLike,
    *,
    scene: Scene | PathLike | None = None,
    video: bool = True,
    clean_video: bool | None = None,
    blur: bool = False,
    bin_minutes: int = DEFAULT_BIN_S // 60,
    overwrite: bool = False,
    rules: Sequence[type[Rule]] = (),
    progress: Progress | None = None,
    **input_options: Any,
) -> list[Result]:
    """Track, learn a scene unless one is given, apply the rules, and write a run folder. One result a camera.

    The options are those of `lanewise analyze`. `input_options` are `model`, `fps`, `start`, `time_zone`, `since`
    and `until` (for `--from` and `--to`), `camera`, `columns`, `units`, `y_axis`, `north_deg` and `cluster`.
    The run folder keeps the events' clips; with `clean_video` True the whole videos, and with False no footage.
    `rules` are classes of your own, which run beside the installed rules.
    Raises InputError for input that cannot be used.
    """
    options = InputOptions(**input_options)
    folder, progress, bin_s = Path(output), progress or Progress(), 60 * bin_minutes
    given_rules(rules)  # a wrong one is found now, not after an hour of tracking
    if bin_minutes < 1:
        raise InputError(f"a bin must be at least a minute long, not {bin_minutes}")
    given, files = None if scene is None else given_scene(scene), input_files(inputs, folder)
    check_orientation(files, options.y_axis or "down", options.north_deg)
    if given and (options.north_deg or options.y_axis not in (None, given.y_axis)):
        raise InputError(
            "a scene has its own y axis and north; change them there, not with --y-up or --north"
        )
    check_keeps_video(folder, files)
    if lost := [file for file in files if would_be_written(file, folder) and not run_folder_of(file)]:
        raise InputError(f"the run would write over its input {lost[0]}; choose another folder")
    # A scene that the user put where the run would write it is no earlier run.
    in_place = scene is not given and Path(str(scene)).resolve() == (folder / SCENE).resolve()
    command = [file.resolve() for file in files], replace(options, cluster=None), bin_s
    resumes = was_writing(folder, command)
    check_free(folder, overwrite or resumes, [] if in_place else [""])

    reader = Reader(options, given, progress, folder)
    results = []
    for footage in reader.cameras(files):
        check_span(footage.sources, bin_s)
        with progress.stage("Applying the rules" if given else "Learning patterns and applying the rules"):
            used = (
                fitted_scene(footage, given)
                if given
                else learned_scene(footage, footage.tracks.y_runs, options.north_deg)
            )
            results.append(Result.of(footage, used, rules=rules))

    subfolders = camera_folders([result.camera for result in results])
    resumes = resumes and scenes_unchanged(folder, results, subfolders)
    check_free(folder, overwrite or resumes, [] if in_place else subfolders)
    with locked(folder):
        for subfolder in {"", *subfolders}:
            remove_stale_drafts(folder / subfolder)
        note_writing(folder, command)
        store_results(folder, results, subfolders, bin_s, options.time_zone)
        with opened(folder) as store:
            unmatched = unmatched_notices(store)
        for notice in unmatched:
            progress.notice(notice)
        export_run(folder)
        _write_summary(folder / SUMMARY, results, [*reader.skipped, *unmatched])
        for result, subfolder in zip(results, subfolders, strict=True):
            write_scene_picture(
                folder / subfolder / SCENE_PICTURE, result.footage, result.scene, result.counts
            )
        keep_footage(folder, clean_video, progress)
        # Last, since it is slow: a run that is interrupted here lacks nothing else.
        for result, subfolder in zip(results, subfolders, strict=True) if video else ():
            write_video(folder / subfolder / ANNOTATED, result, progress, blur)
        forget(folder)
    return results


def _write_summary(path: Path, results: Sequence[Result], skipped: Sequence[str]) -> None:
    notices = dict.fromkeys([*(notice for result in results for notice in result.notices), *skipped])
    lines = [*(line for result in results for line in describe_result(result)), *notices]
    with atomic_path(path) as draft:
        draft.write_text("\n".join(lines) + "\n", encoding="utf-8", errors="replace")
