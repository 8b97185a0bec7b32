"""Lets Numba compile the code with which the expert plays, so that training has no second copy of it."""

from collections.abc import Callable
from inspect import getmembers, isfunction
from typing import Any, TypeVar, cast

from numba import njit, types
from numba.extending import intrinsic, overload, overload_method, register_jitable

from engine.ai import features, masks, outlook, reading, stakes

_Function = TypeVar("_Function", bound=Callable[..., Any])

for _module in (masks, reading, stakes, outlook, features):
    for _, _function in getmembers(_module, isfunction):
        if _function.__module__ == _module.__name__:
            register_jitable(error_model="numpy")(_function)


_intrinsic = cast(Callable[[Any], Any], intrinsic)


def compiled(function: _Function) -> _Function:
    return cast(_Function, njit(error_model="numpy")(function))


@_intrinsic
def _ones(typing: Any, number: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, given: builder.ctpop(given[0])


@_intrinsic
def _leading_zeros(typing: Any, number: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        return builder.ctlz(given[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), build


@overload_method(types.Integer, "bit_count")
def _bit_count(number):  # type: ignore[no-untyped-def]
    return lambda number: _ones(number)


@overload_method(types.Integer, "bit_length")
def _bit_length(number):  # type: ignore[no-untyped-def]
    return lambda number: 64 - _leading_zeros(number)


@_intrinsic
def _narrowed(typing: Any, values: Any) -> Any:
    narrow = types.UniTuple(types.uint8, len(values))  # type: ignore[no-untyped-call]

    def build(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        each = [builder.extract_value(given[0], place) for place in range(len(values))]
        cast_each = [context.cast(builder, *pair, types.uint8) for pair in zip(each, values, strict=True)]
        return context.make_tuple(builder, narrow, cast_each)

    return narrow(values), build


@overload(bytes)
def _bytes(values):  # type: ignore[no-untyped-def]
    """Compiled, bytes are a tuple of them, which joins with + and needs no memory of its own."""
    if isinstance(values, types.BaseTuple):
        return lambda values: _narrowed(values)


@_intrinsic
def store_bytes(typing: Any, array: Any, values: Any) -> Any:
    """Write them at the start of a contiguous array, in one go."""

    def build(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        start = context.make_array(array)(context, builder, given[0]).data
        builder.store(given[1], builder.bitcast(start, given[1].type.as_pointer()), align=1)
        return context.get_dummy_value()

    return types.void(array, values), build
