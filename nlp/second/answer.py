"""The shape of a model's answer. Whether it is true to the post is for `checking` to say."""

import re
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from models.action import Direction, Means, Zone

T = TypeVar("T")

_MOST_ENTRIES = 100
_THINKING = re.compile(r"\A.*</think>", re.DOTALL)


def _or_none(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    try:
        return validate(value)
    except ValidationError:
        return None


# One impossible detail costs that detail, and not the whole answer.
Detail = Annotated[T | None, WrapValidator(_or_none)]


class Quoted(BaseModel):
    quote: Detail[str] = None
    before: Detail[str] = None  # the words just before it, where the quotation occurs twice


class Deed(Quoted):
    kind: Detail[str] = None
    count: Detail[int] = None
    steps: Detail[int] = None
    means: Detail[Means] = None
    zone: Detail[Zone] = None
    targets: Detail[list[str]] = None
    weapon: Detail[str] = None
    name: Detail[str] = None
    level: Detail[int] = None
    layer: Detail[int] = None
    direction: Detail[Direction] = None


class Hurt(Quoted):
    zone: Detail[Zone] = None


class Answer(BaseModel):
    deeds: list[Deed] = Field(max_length=_MOST_ENTRIES)
    wounds: list[Hurt] = Field(default=[], max_length=_MOST_ENTRIES)
    godmod: list[Quoted] = Field(default=[], max_length=_MOST_ENTRIES)


def parse(content: str) -> Answer:
    """With no schema to hold it, a model may think aloud first or fence its JSON.

    Raises `ValidationError` for prose and for the wrong shape.
    """
    content = _THINKING.sub("", content)
    return Answer.model_validate_json(content[content.find("{") : content.rfind("}") + 1])


def schema(kinds: list[str]) -> dict[str, Any]:
    """Flat, with no references and no nulls, which is what small servers can enforce."""
    deeds = _entries(Deed, "quote", "kind")
    deeds["items"]["properties"]["kind"]["enum"] = kinds
    lists = {"deeds": deeds, "wounds": _entries(Hurt, "quote"), "godmod": _entries(Quoted, "quote")}
    return _object(lists, *lists)


def _entries(entry: type[Quoted], *required: str) -> dict[str, Any]:
    fields = entry.model_json_schema()["properties"]
    properties = {name: field["anyOf"][0] for name, field in fields.items()}
    return {"type": "array", "items": _object(properties, *required)}


def _object(properties: dict[str, Any], *required: str) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(required),
        "additionalProperties": False,
    }
