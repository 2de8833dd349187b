"""What programs may rely on. A line of public-surface.txt may be added or extended, but never broken."""

import argparse
import dataclasses
import inspect
from importlib import import_module
from pathlib import Path

import pagecomb
from pagecomb.cli.main import COMMANDS

PINNED = Path(__file__).with_name("public-surface.txt")


def parameters(function):
    signature = inspect.signature(function)
    plain = [parameter.replace(annotation=parameter.empty) for parameter in signature.parameters.values()]
    return str(signature.replace(parameters=plain, return_annotation=signature.empty))


def python_names():
    for name in pagecomb.__all__:
        value = getattr(pagecomb, name)
        if dataclasses.is_dataclass(value):
            yield from (f"{name}.{field.name}" for field in dataclasses.fields(value))
        elif hasattr(value, "_fields"):
            yield from (f"{name}.{field}" for field in value._fields)
        else:
            yield f"{name}{parameters(value)}" if inspect.isfunction(value) else name
    for method in (pagecomb.Result.to_dict, pagecomb.Result.from_dict, pagecomb.Models.__init__):
        yield f"{method.__qualname__}{parameters(method)}"


def command_options():
    for command in COMMANDS:
        parser = argparse.ArgumentParser(add_help=False)
        import_module(f"pagecomb.cli.{command}").add_arguments(parser)
        for action in parser._actions:
            names = action.option_strings or [action.metavar]
            yield " ".join(["pagecomb", command, *names, *map(str, action.choices or ())])


def test_the_public_surface_is_the_pinned_one():
    assert [*python_names(), *command_options()] == PINNED.read_text(encoding="utf-8").splitlines()
