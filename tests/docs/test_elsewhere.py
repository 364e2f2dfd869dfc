"""Of the commands that cannot be run here, all that can be checked is: that their options parse."""

import argparse
import re
import runpy
import shlex
import sys
import tomllib
from importlib import import_module

import pytest
import typer
from typer.main import get_command

from lanewise.cli import app
from tests.docs.elsewhere import BY_HAND, ELSEWHERE, runs_elsewhere
from tests.docs.pages import PAGES, ROOT

COMMANDS = sorted({command for page in PAGES for command in page.commands if runs_elsewhere(command)})
OPTION = r"--[a-z-]+"


class Parsed(Exception):
    pass


def starting(pattern):
    chosen = [command for command in COMMANDS if re.match(pattern, command)]
    return pytest.mark.parametrize("words", list(map(shlex.split, chosen)), ids=chosen)


@pytest.mark.parametrize(("pattern", "cover"), ELSEWHERE.items())
def test_each_entry_is_needed_and_its_test_exists(pattern, cover):
    assert any(re.match(pattern, command) for command in COMMANDS)
    file, _, test = cover.partition("::")
    assert cover == BY_HAND or (f"def {test}" if test else "") in (ROOT / file).read_text()


@starting("lanewise ")
def test_our_options_parse(words):
    assert get_command(app).commands[words[1]].make_context(words[1], words[2:]).params


@starting("ray ")
def test_ray_s_options_parse(words):
    pytest.importorskip("ray")
    command = import_module("ray.scripts.scripts").cli.commands[words[1]]
    assert command.make_context(words[1], words[2:]).params


@starting("python -m ")
@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
def test_a_module_s_options_parse(words, monkeypatch):
    def with_argparse(parser):
        raise Parsed(parse_args(parser))

    def with_typer(function):
        (script := typer.Typer()).command()(function)
        raise Parsed(get_command(script).make_context(words[2], words[3:]))

    folder = ROOT / words[2].replace(".", "/")
    source = (folder / "__main__.py" if folder.is_dir() else folder.with_suffix(".py")).read_text()
    if not re.search(r"parse_args\(\)|typer\.run\(", source):  # nothing would stop it
        assert not words[3:]
        return
    parse_args = argparse.ArgumentParser.parse_args
    monkeypatch.setattr(argparse.ArgumentParser, "parse_args", with_argparse)
    monkeypatch.setattr(typer, "run", with_typer)
    monkeypatch.setattr(sys, "argv", words[2:])
    with pytest.raises(Parsed):
        runpy.run_module(words[2], run_name="__main__")


@starting("make ")
def test_the_target_exists(words):
    assert f"\n{words[1]}:" in (ROOT / "Makefile").read_text()


def test_the_extras_exist():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    named = {extra for page in PAGES for extra in re.findall(r"pip install \S* ?\S*\[(\w+)\]", page.text)}
    assert named and named <= extras.keys()


def options_of_scripts():
    """The benchmarks' and the training's, whether they use argparse or typer."""
    paths = [*ROOT.glob("benchmarks/**/*.py"), *ROOT.glob("training/*.py")]
    source = "".join(path.read_text() for path in paths)
    parameters = re.findall(r"(\w+):", "".join(re.findall(r"def main\(([^)]*)", source)))
    added = re.findall(rf'add_argument\(\s*"({OPTION})', source)
    return {*added, *(f"--{name.replace('_', '-')}" for name in parameters)}


def test_every_option_that_a_sentence_names_exists():
    commands = get_command(app).commands
    ours = {
        name
        for command in commands.values()
        for option in command.params
        for name in (*option.opts, *option.secondary_opts)
    }
    of_ray = {"--num-cpus", *re.findall(OPTION, " ".join(COMMANDS))}
    spans = (span for page in PAGES for span in page.spans)
    named = " ".join(span for span in spans if span[:2] == "--" or span.partition(" ")[0] in commands)
    assert set(re.findall(OPTION, named)) - ours - of_ray - options_of_scripts() == set()
