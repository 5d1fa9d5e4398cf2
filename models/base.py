from typing import Any, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict

M = TypeVar("M")


class FieldOf(Any, Generic[M]):  # type: ignore[misc]
    """`**changes: FieldOf[M]` takes M's fields. `.ci/mypy_fields.py` checks names and types."""


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def but(self, **changes: FieldOf[Self]) -> Self:
        """A copy with some fields changed."""
        if unknown := changes.keys() - vars(self).keys():  # a name that mypy could not see
            raise TypeError(f"{type(self).__name__} has no field {min(unknown)!r}")
        return self.model_copy(update=changes)
