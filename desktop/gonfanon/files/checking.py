"""Checks what a file holds against its model, and reports every fault at once."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails, to_json

from gonfanon.files.disk import as_text, read_bytes, write_bytes
from gonfanon.game.figures import Figures
from gonfanon.game.messages import Message, UnusableError, say

MOST_PROBLEMS = 30
# A faulty value takes a kilobyte to report. A list of 2,000 points holds about 3,000 values.
MOST_VALUES = 300_000
_MOST_PROBLEMS_SORTED = 2000
# tomllib's time and memory grow with the square of a key's parts.
_ENDLESS_KEY = re.compile(
    rb"""(?m)(?:^|[{,])[ \t\[]*+(?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){50}"""
)

_M = TypeVar("_M", bound=BaseModel)
_KINDS = {
    "int": "whole_number",
    "float": "number",
    "decimal": "number",
    "finite": "number",
    "bool": "yes_or_no",
    "string": "text",
    "tuple": "list",
    "list": "list",
    "dict": "table",
    "model": "table",
    "dataclass": "table",
}


def parse_json(data: bytes, path: Path) -> Any:
    if sum(map(data.count, b",[{")) > MOST_VALUES:
        raise UnusableError(say("file.too_many_values", most=MOST_VALUES), file=str(path))
    try:
        return json.loads(as_text(data, path))
    except json.JSONDecodeError as error:
        problem = say("file.bad_json", line=error.lineno, column=error.colno)
    except (RecursionError, ValueError):
        problem = say("file.too_deep")
    raise UnusableError(problem, file=str(path))


def parse_toml(data: bytes, path: Path) -> dict[str, Any]:
    if _ENDLESS_KEY.search(data):
        raise UnusableError(say("file.too_deep"), file=str(path))
    try:
        return tomllib.loads(as_text(data, path))
    except tomllib.TOMLDecodeError as error:
        problem = say("file.bad_toml", cause=str(error))
    except (RecursionError, ValueError):
        problem = say("file.too_deep")
    raise UnusableError(problem, file=str(path))


def stamped(kind: str, version: int, content: dict[str, Any]) -> dict[str, Any]:
    return {"format": f"gonfanon-{kind}", "version": version, **content}


def unstamped(kind: str, newest: int, content: Any, path: Path) -> dict[str, Any]:
    """The content of one of our own files, once its format and version are known to be readable."""
    if not isinstance(content, dict) or content.get("format") != f"gonfanon-{kind}":
        raise UnusableError(say(f"file.not_{kind}"), file=str(path))
    version = content.get("version")
    if type(version) is not int or version < 1:
        raise UnusableError(say("file.no_version", newest=newest), file=str(path))
    if version > newest:
        raise UnusableError(say("file.newer", version=str(version), newest=newest), file=str(path))
    return {key: value for key, value in content.items() if key not in ("format", "version")}


def read_stored(model: type[_M], kind: str, newest: int, path: Path) -> _M:
    """One of the library's own JSON files, which is empty until it is first written."""
    content = unstamped(kind, newest, parse_json(read_bytes(path), path), path) if path.exists() else {}
    return checked(model, content, path)


def write_stored(content: BaseModel, kind: str, version: int, path: Path) -> None:
    keys = stamped(kind, version, content.model_dump(mode="json", exclude_defaults=True))
    write_bytes(path, to_json(keys, indent=1) + b"\n")


def checked(model: type[_M], content: Any, path: Path) -> _M:
    try:
        return model.model_validate(content)
    except ValidationError as error:
        if (respelt := _respelt(content, error)) != content:
            return checked(model, respelt, path)
        raise UnusableError(*problems_of(error, model, content), file=str(path)) from None


def problems_of(error: ValidationError, model: type[BaseModel], content: Any) -> list[Message]:
    if error.error_count() > _MOST_PROBLEMS_SORTED:
        return [say("check.hopeless", faults=error.error_count())]
    details = error.errors()
    # pydantic also calls a list too short when it has dropped a faulty item from it.
    real = [each for each in details if each["type"] != "too_short" or not _has_faulty_item(each, details)]
    problems = [
        say("check.at", place=_place(each["loc"], content), problem=_problem(each, model))
        if each["loc"]
        else _problem(each, model)
        for each in real[:MOST_PROBLEMS]
    ]
    if len(real) > MOST_PROBLEMS:
        problems.append(say("check.more", count=len(real) - MOST_PROBLEMS))
    return problems


def nearest(word: str, known: Iterable[str]) -> str | None:
    spellings = {each.casefold(): each for each in known}
    close = get_close_matches(word.casefold(), spellings, n=1)
    return spellings[close[0]] if close else None


def _respelt(content: Any, error: ValidationError) -> Any:
    """With "charge" where a person wrote "Charge", and "great_weapon" for "great weapon"."""
    for detail in error.errors():
        if detail["type"] in ("enum", "literal_error") and isinstance(typed := detail["input"], str):
            meant = "_".join(typed.casefold().split())
            if meant in _choices(detail):
                content = _replaced(content, detail["loc"], typed, meant)
    return content


def _replaced(content: Any, location: tuple[int | str, ...], old: str, new: str) -> Any:
    """A place may name steps that the content lacks, such as the one item of a list without brackets."""
    if isinstance(content, dict) and location and (key := location[0]) in content:
        return content | {key: _replaced(content[key], location[1:], old, new)}
    if isinstance(content, list) and location and (place := location[0]) in range(len(content)):
        return [
            _replaced(each, location[1:], old, new) if n == place else each for n, each in enumerate(content)
        ]
    return new if content == old else content


def _choices(detail: ErrorDetails) -> tuple[str, ...]:
    return tuple(each.strip("'") for each in detail["ctx"]["expected"].replace(" or ", ", ").split(", "))


def _has_faulty_item(detail: ErrorDetails, details: list[ErrorDetails]) -> bool:
    return any(
        other["loc"][: len(detail["loc"])] == detail["loc"] for other in details if other is not detail
    )


def _place(location: tuple[int | str, ...], content: Any) -> str:
    """As a person counts and finds it: `units 3 "Town Guard" › weapons 1`."""
    steps: list[str] = []
    for step in location:
        try:
            content = content[step]
        except (LookupError, TypeError):
            content = None
        if isinstance(step, int):
            name = content.get("name") if isinstance(content, dict) else None
            name = name.get("en") if isinstance(name, dict) else name
            steps[-1:] = [" ".join([*steps[-1:], str(step + 1), *([f'"{name}"'] if name else [])])]
        elif step != "[key]":
            steps.append(step)
    return " › ".join(steps)


def _problem(detail: ErrorDetails, model: type[BaseModel]) -> Message:
    kind, context, value = detail["type"], detail.get("ctx", {}), str(detail["input"])[:60]
    match kind:
        case "extra_forbidden":
            close = nearest(str(detail["loc"][-1]), _keys_beside(detail["loc"], model))
            return say("check.misspelt_key", nearest=close) if close else say("check.unknown_key")
        case "missing":
            return say("check.missing")
        case "enum" | "literal_error":
            choices = _choices(detail)
            if close := nearest(value, choices):
                return say("check.misspelt_value", value=value, nearest=close)
            return say("check.wrong_value", value=value, choices=choices)
        case "greater_than_equal" | "greater_than":
            return say(f"check.{kind}", value=value, bound=str(context.get("ge", context.get("gt"))))
        case "less_than_equal":
            return say("check.less_than_equal", value=value, bound=str(context["le"]))
        case "too_long":
            return say("check.too_long", most=context["max_length"])
        case "too_short" | "string_too_short":
            return say("check.too_short", least=context["min_length"])
        case "recursion_loop":
            return say("file.too_deep")
        case "value_error":
            # Our validators raise the last word of a message key.
            return say(f"invalid.{context['error']}", value=value)
    expected = _KINDS.get(kind.partition("_")[0])
    return say(f"check.not_{expected}", value=value) if expected else say("check.unusable", value=value)


def _keys_beside(location: tuple[int | str, ...], model: type[BaseModel]) -> list[str]:
    """The keys that would have been right where an unknown one stands."""
    for step in location[:-1]:
        if field := model.model_fields.get(str(step)):
            # A rule set's corrections are free in form, and checked against the figures.
            model = next(_models_in(field.annotation), Figures if step == "corrections" else model)
    return [field.alias or name for name, field in model.model_fields.items()]


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for inner in get_args(annotation):
        yield from _models_in(inner)


def is_xml(data: bytes) -> bool:
    return _first_sign(data) == b"<"


def is_json(data: bytes) -> bool:
    return _first_sign(data) in (b"{", b"[")


def _first_sign(data: bytes) -> bytes:
    return data.lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n")[:1]
