"""The driver's detector, for a node that shares no files with it and downloads nothing."""

from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from lanewise.detector_choice import model_named
from tracepoints.errors import InputError
from vision import BUILTIN, DEFAULT_MODEL, Detector, load_detector
from vision.detection.networks.hub import fetch


@dataclass(frozen=True)
class Model:
    name: str
    fallback: str | None
    release: str
    path: Path | None
    """Of the checkpoint or folder among `files`. None for `builtin`."""
    files: dict[Path, bytes]

    @classmethod
    def of(cls, model: str | None, detector: Detector) -> Self:
        """`detector` was loaded from `model`."""
        about = detector.name, detector.fallback, version("lanewise")
        if detector.name == BUILTIN:
            return cls(*about, None, {})
        name = model_named(model) or DEFAULT_MODEL
        path = Path(name).expanduser().absolute()
        path = path if path.exists() else fetch(name, lambda notice: None)
        files = filter(Path.is_file, [path, *path.glob("[!.]*")])
        return cls(
            *about, Path(path.name), {file.relative_to(path.parent): file.read_bytes() for file in files}
        )

    def load(self) -> Detector:
        """Raises InputError if the node has another release, whose results could differ."""
        if (ours := version("lanewise")) != self.release:
            raise InputError(
                f"it has Lanewise {ours}, and the machine that runs the command has {self.release}"
            )
        with TemporaryDirectory(prefix="lanewise-") as folder:
            for path, content in self.files.items():
                (folder / path).parent.mkdir(exist_ok=True)
                (folder / path).write_bytes(content)
            loaded = load_detector(str(folder / self.path) if self.path else BUILTIN)
        return replace(loaded, name=self.name, fallback=self.fallback)
