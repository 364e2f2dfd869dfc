"""Filling in the templates. Everything put in one is escaped."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from lanewise.report.turning import arms, arrows
from lanewise.report.wording import duration


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals |= {"arms": arms, "arrows": arrows}
    templates.filters |= {
        "duration": duration,
        "number": "{:,}".format,
        "percent": "{:.0%}".format,
        "xy": lambda point: f"{point.real:.1f} {point.imag:.1f}",
    }
    return templates
