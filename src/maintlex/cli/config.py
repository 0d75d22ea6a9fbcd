"""`--config FILE`: any command's options from a TOML file, under the command line's own names."""

import inspect
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, get_args, get_type_hints

import typer
from typer.core import TyperGroup

from maintlex.core.errors import InputError
from maintlex.tables.readers.source import TextFile

FORMAT_VERSION = 1
MAX_BYTES = 1_000_000

# These mean the same to every command that has them, so they may stand above the sections.
SHARED_KEYS = (
    *("input", "column", "encoding", "sheet", "date-order", "decimal", "glossary", "taxonomy"),
    *("clean-model", "cache", "seed", "workers", "formula-guard"),
)
_NAME_OR_FILE = ("glossary", "taxonomy")
_NAME_OR_ANY_PATH = ("against", "base", "encoder", "model", "token-encoder")
_BACKSLASH_HINT = r"Put a Windows path in single quotes, as in 'C:\exports\orders.xlsx'."

# Typer does not export the classes of its commands and their parameters.
Command = Any
Parameter = Any


class ConfigurableGroup(TyperGroup):
    """Gives `--config` to every command below it."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        option = _config_option()
        for _, command in _commands(self):
            command.params.append(option)
            if deny := _parameters(command).get("deny"):
                deny.callback = _with_those_of_the_file


def _config_option() -> Parameter:
    def holder(
        config: Annotated[
            Path | None,
            typer.Option(
                metavar="FILE",
                help="Take options from this TOML file. Those typed here win.",
                callback=_use_file,
                is_eager=True,
                expose_value=False,
            ),
        ] = None,
    ) -> None: ...

    app = typer.Typer(add_completion=False)
    app.command()(holder)
    return typer.main.get_command(app).params[0]


def _with_those_of_the_file(context: typer.Context, option: Parameter, typed: Any) -> list[Path]:
    """One more `--deny` list must not let the values of the usual ones through."""
    from_file = (context.default_map or {}).get(option.name, ())
    return list(dict.fromkeys(map(Path, [*from_file, *(typed or ())])))


def _use_file(context: typer.Context, path: Path | None) -> None:
    if path is not None:
        commands = dict(_commands(context.find_root().command))
        name = next(name for name, command in commands.items() if command is context.command)
        context.default_map = _ConfigFile(Path(path), commands, context).defaults(name)


def _commands(group: Command, prefix: str = "") -> Iterator[tuple[str, Command]]:
    """Yield each command with the name of its section, such as `clean` or `corpus.split`."""
    for name, command in group.commands.items():
        if isinstance(command, TyperGroup):
            yield from _commands(command, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", command


def _parameters(command: Command) -> dict[str, Parameter]:
    """Return a command's arguments and options by key. Those that act at once have no key."""
    found = {}
    for parameter in command.params:
        if parameter.param_type_name == "argument":
            found[_key(parameter.metavar or parameter.name)] = parameter
        elif not parameter.is_eager:
            found.update({name[2:]: parameter for name in parameter.opts if name.startswith("--")})
    return found


class _ConfigFile:
    def __init__(self, path: Path, commands: Mapping[str, Command], context: typer.Context) -> None:
        self.path, self.commands, self.context = path, commands, context

    def defaults(self, name: str) -> dict[str, Any]:
        """Return one command's values. A slip in any section stops the job at its first step."""
        sections = self._sections(self._read())
        shared = sections.pop("")
        if str(shared.pop("format", FORMAT_VERSION)) != str(FORMAT_VERSION):
            raise self._error(f"this maintlex reads format = {FORMAT_VERSION}. Upgrade maintlex.")
        for key in shared:
            self._check_shared(key)
        values = {section: self._values(section, table) for section, table in sections.items()}
        taken = _parameters(self.commands[name])
        inherited = {key: value for key, value in shared.items() if key in taken}
        return {**self._values(name, inherited, is_shared=True), **values.get(name, {})}

    def _read(self) -> dict[str, Any]:
        if not self.path.is_file():
            raise InputError(f"There is no file {self.path}. Give --config a TOML file.")
        if self.path.stat().st_size > MAX_BYTES:
            raise self._error(f"it is over {MAX_BYTES:,} bytes. Give --config a TOML file.")
        text = TextFile.beside_input(self.path).read_whole()
        try:
            return tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            hint = _BACKSLASH_HINT if "\\" in text else 'Write each option as key = "value".'
            raise self._error(f"it is not valid TOML: {error}. {hint}") from error

    def _sections(self, table: dict[str, Any], name: str = "") -> dict[str, dict[str, Any]]:
        sections: dict[str, dict[str, Any]] = {name: {}}
        for written, value in table.items():
            key = _key(written)
            inner = f"{name}.{key}".lstrip(".")
            if key in sections[name] or inner in sections:
                raise self._error(f"{written} is given twice. Keep one.")
            if not isinstance(value, dict):
                sections[name][key] = value
            elif any(f"{command}.".startswith(f"{inner}.") for command in self.commands):
                sections.update(self._sections(value, inner))
            else:
                raise self._error(f"[{inner}] is not a command. {_advice(inner, self.commands)}")
        if name and name not in self.commands and sections.pop(name):
            choices = [f"[{command}]" for command in self.commands if command.startswith(name)]
            raise self._error(f"[{name}] takes no options. Put them under {' or '.join(choices)}.")
        return sections

    def _check_shared(self, key: str) -> None:
        if key not in SHARED_KEYS:
            owners = [name for name in self.commands if key in _parameters(self.commands[name])]
            if owners:
                raise self._error(f"put {key} under its command's section, such as [{owners[0]}].")
            raise self._error(f"{key} is not an option. {_advice(key, SHARED_KEYS)}")

    def _values(self, name: str, table: dict[str, Any], is_shared: bool = False) -> dict[str, Any]:
        command = self.commands[name]
        parameters = _parameters(command)
        types = get_type_hints(inspect.unwrap(command.callback))
        values = {}
        for key, value in table.items():
            if key not in parameters:
                raise self._error(f"[{name}] has no option {key}. {_advice(key, parameters)}")
            parameter = parameters[key]
            try:
                typed = self._as_typed(key, value, parameter, _holds_paths(types[parameter.name]))
                parameter.process_value(self.context, typed)
            except (ValueError, typer.BadParameter) as error:
                place = key if is_shared else f"{key} under [{name}]"
                raise self._error(f"{place}: {str(error).rstrip('.') or 'give a value'}.") from None
            values[parameter.name] = typed
        return values

    def _as_typed(self, key: str, value: Any, parameter: Parameter, is_path: bool) -> Any:
        """Return the value as the command line gives it, so that the same checks apply."""
        if getattr(parameter, "is_flag", False):
            if not isinstance(value, bool):
                raise ValueError("write true or false, without quotes")
            return value
        items = value if isinstance(value, list) else [value]
        if any(isinstance(item, bool | list | dict) or item == "" for item in items):
            raise ValueError("give a number, or some text in quotes")
        texts = [self._anchored(key, str(item), is_path) for item in items]
        if key == "mask":
            texts = [",".join(texts) or "none"]
        if parameter.multiple or parameter.nargs == -1:
            return texts
        if len(texts) != 1:
            raise ValueError("give one value, not a list")
        return texts[0]

    def _anchored(self, key: str, text: str, is_path: bool) -> str:
        """Make a path relative to the file. A built-in's or a hub model's name stays as it is."""
        if text == "-" or not (is_path or key in _NAME_OR_FILE or key in _NAME_OR_ANY_PATH):
            return text
        if any(character < " " for character in text):
            # In double quotes, "C:\temp\new.csv" is valid TOML with a tab and a line break.
            raise ValueError(f"{text!r} is not a path. {_BACKSLASH_HINT}")
        path = self.path.parent / (Path(text).expanduser() if text.startswith("~/") else text)
        if key in _NAME_OR_FILE:
            is_path = path.is_file() or bool(path.suffix)
        elif not is_path:
            # What lies only in the working folder must not be picked up in its place.
            is_path = path.exists() or Path(text).exists()
        return str(path) if is_path else text

    def _error(self, problem: str) -> InputError:
        return InputError(f"{self.path}: {problem}")


def _key(name: str) -> str:
    return name.strip().lower().replace("_", "-").removeprefix("--")


def _holds_paths(annotation: Any) -> bool:
    return annotation is Path or any(map(_holds_paths, get_args(annotation)))


def _advice(name: str, choices: Iterable[str]) -> str:
    close = get_close_matches(name, list(choices), n=1)
    return f"Did you mean {close[0]}?" if close else f"Use one of {', '.join(choices)}."
