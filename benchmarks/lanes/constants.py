"""python -m benchmarks.lanes.constants [CHECKOUT]: how many constants patterns/ and the rules hold."""

import ast
import sys
from pathlib import Path

#: Outlier methods, which are no rules.
NOT_RULES = {"trips", "gps", "anpr", "ttod"}
#: Smaller numbers only guard a division, and larger ones stand for infinity.
SMALLEST, LARGEST = 1e-3, 1e6


def numbers(node: ast.AST) -> list[float]:
    found = (each.value for each in ast.walk(node) if isinstance(each, ast.Constant))
    return [value for value in found if type(value) in (int, float)]


def counted(path: Path) -> tuple[int, int]:
    """Upper-case names that are given numbers; and decimal literals in functions, other than 0, 1 and guards."""
    named = inline = 0
    for node in ast.parse(path.read_text()).body:
        if isinstance(node, ast.Assign) and numbers(node.value):
            named += sum(
                isinstance(name, ast.Name) and name.id.isupper() for name in ast.walk(node.targets[0])
            )
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            inline += sum(isinstance(x, float) and x != 1 and SMALLEST <= x < LARGEST for x in numbers(node))
    return named, inline


if __name__ == "__main__":
    root = Path(sys.argv[1] if sys.argv[1:] else Path(__file__).parents[2])
    files = [
        path.relative_to(root)
        for name in ("patterns", "detectors")
        for path in sorted((root / name).rglob("*.py"))
    ]
    counts = {path: counted(root / path) for path in files if NOT_RULES.isdisjoint(path.parts)}
    for path, (named, inline) in counts.items():
        print(f"{named:3} + {inline:2}  {path}\n" * (named + inline > 0), end="")
    named, inline = map(sum, zip(*counts.values(), strict=True))
    print(f"{named} named and {inline} inline: {named + inline}")
