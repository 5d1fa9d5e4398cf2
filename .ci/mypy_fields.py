"""A mypy plugin: `**changes: FieldOf[Model]` takes the model's fields, by name and type."""

from collections.abc import Callable

from mypy.expandtype import expand_type_by_instance
from mypy.maptype import map_instance_to_supertype
from mypy.nodes import ARG_NAMED_OPT, ARG_STAR2, Var
from mypy.plugin import FunctionSigContext, MethodSigContext, Plugin
from mypy.types import (
    AnyType,
    CallableType,
    Instance,
    Type,
    TypeOfAny,
    TypeVarType,
    get_proper_type,
)

Context = FunctionSigContext | MethodSigContext


def _fields(model: Instance) -> dict[str, Type]:
    bases = [base for base in model.type.mro if base.has_base("models.base.Frozen")]
    return {
        name: expand_type_by_instance(node.type, map_instance_to_supertype(model, base))
        for base in reversed(bases)
        for name, symbol in base.names.items()
        if isinstance(node := symbol.node, Var) and node.type and not node.is_classvar
    }


def _spelt_out(context: Context) -> CallableType:
    signature = context.default_signature
    marker = get_proper_type(signature.arg_types[-1]) if signature.is_kw_arg else None
    if not isinstance(marker, Instance) or marker.type.fullname != "models.base.FieldOf":
        return signature
    model = get_proper_type(marker.args[0])
    model = get_proper_type(model.upper_bound) if isinstance(model, TypeVarType) else model
    fields = _fields(model) if isinstance(model, Instance) else {}
    # Changes that are passed on were checked where they came from.
    if not fields or ARG_STAR2 in getattr(context.context, "arg_kinds", ()):
        anything = AnyType(TypeOfAny.explicit)
        return signature.copy_modified(arg_types=[*signature.arg_types[:-1], anything])
    return signature.copy_modified(
        arg_types=[*signature.arg_types[:-1], *fields.values()],
        arg_kinds=[*signature.arg_kinds[:-1], *[ARG_NAMED_OPT] * len(fields)],
        arg_names=[*signature.arg_names[:-1], *fields],
    )


class Fields(Plugin):
    def get_function_signature_hook(
        self, fullname: str
    ) -> Callable[[Context], CallableType] | None:
        return _spelt_out if fullname.startswith(("bot.", "models.", "nlp.", "rules.")) else None

    get_method_signature_hook = get_function_signature_hook


def plugin(version: str) -> type[Plugin]:
    return Fields
