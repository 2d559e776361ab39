import inspect
import json

import pytest
import typer
from typer.testing import CliRunner

import normeval
from normeval.cli.app import app


def commands(group, path=()):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if hasattr(command, "commands"):
            yield from commands(command, (*path, name))
        else:
            yield (*path, name), command


COMMANDS = dict(commands(typer.main.get_command(app)))
SINGLE_VALUED = [
    (*path, option.opts[0])
    for path, command in COMMANDS.items()
    for option in command.params
    if option.param_type_name == "option" and not (option.multiple or option.is_flag)
]


@pytest.mark.parametrize("words", SINGLE_VALUED, ids=" ".join)
def test_an_option_that_takes_one_value_refuses_a_second(words):
    result = CliRunner().invoke(app, [*words, "1", f"{words[-1]}=2"])
    assert result.exit_code == 2
    assert "takes one value" in result.stderr


@pytest.mark.parametrize("name", ["score", "audit", "calibrate"])
def test_commands_have_the_options_of_read(name):
    arguments = set(inspect.signature(normeval.read).parameters)
    own = {option.name for option in COMMANDS[name,].params}
    assert arguments - own <= {"path", "fields", "optional_fields", "names", "samples", "datasets"}


def test_each_file_takes_its_own_rows(tmp_path):
    path = tmp_path / "runs.json"
    path.write_text(json.dumps({key: [{"pred": key, "gold": "x"}] for key in "xy"}))
    dataset = normeval.read([path, path], rows=["x", "y"], names=["X", "Y"])
    assert [example.prediction for example in dataset] == ["x", "y"]
    with pytest.raises(normeval.InputError, match="--rows 2 times for 1 prediction file"):
        normeval.read(path, rows=["x", "y"])
