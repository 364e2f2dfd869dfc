"""Finds rules and methods through entry points. The built-in ones are found the same way."""

import inspect
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from tracepoints.errors import InputError

RULES = "lanewise.rules"
METHODS = "lanewise.methods"
#: What a class must have to be of use in each group.
_MEMBERS = {RULES: ("update",), METHODS: ("reads", "fit", "score")}


@dataclass(frozen=True)
class Plugin:
    """An entry point with its class, or with the reason that it has none."""

    name: str
    package: str
    cls: Any = None
    problem: str = ""

    @property
    def summary(self) -> str:
        """The first line of the class's docstring, or else of its module's."""
        text = self.cls.__doc__ or getattr(inspect.getmodule(self.cls), "__doc__", None) or ""
        return inspect.cleandoc(text).partition("\n")[0]


def discover(group: str, name: str | None = None) -> list[Plugin]:
    """Import a group's plugins, or those of one name. The first with a name keeps it, built-ins first."""
    points = sorted(entry_points(group=group), key=lambda point: (_package(point) != "lanewise", point.name))
    found: list[Plugin] = []
    for point in points:
        if name not in (None, point.name):
            continue
        if owner := next((plugin.package for plugin in found if plugin.name == point.name), None):
            found.append(Plugin(point.name, _package(point), problem=f"{owner} already has that name"))
        else:
            found.append(_load(point))
    return found


def given_rules(classes: Iterable[Any]) -> dict[str, Any]:
    """Rules that a program passes itself, by name."""
    rules: dict[str, Any] = {}
    for cls in classes:
        if not (inspect.isclass(cls) and hasattr(cls, "update")):
            raise InputError(f"a rule is a class with an update method, which {cls!r} is not")
        if rules.setdefault(cls.__name__, cls) is not cls:
            raise InputError(f"two rules are named {cls.__name__}")
    return rules


def method_class(name: str) -> Any:
    """The method of that name. No other plugin is imported, so none can stand in its way."""
    if not (found := discover(METHODS, name)):
        known = ", ".join(sorted(entry_points(group=METHODS).names)) or "none, so Lanewise is not installed"
        raise InputError(f"there is no method named {name!r}; the methods are {known}")
    if found[0].problem:
        raise InputError(f"the method {name} from {found[0].package} is broken: {found[0].problem}")
    return found[0].cls


def package_of_method(name: str) -> str:
    return discover(METHODS, name)[0].package


def one_line(error: BaseException) -> str:
    """What a plugin raised, fit for a message."""
    return f"{type(error).__name__}: {' '.join(str(error).split())}"


def _package(point: EntryPoint) -> str:
    return point.dist.name if point.dist else "an unknown package"


def _load(point: EntryPoint) -> Plugin:
    try:
        cls = point.load()
    except (Exception, SystemExit) as error:  # a stranger's module can fail in any way
        return Plugin(point.name, _package(point), problem=one_line(error))
    if lacking := [member for member in _MEMBERS[point.group] if not hasattr(cls, member)]:
        return Plugin(point.name, _package(point), problem=f"{point.value} has no {' or '.join(lacking)}")
    return Plugin(point.name, _package(point), cls)
