"""Vectors of a fixed number of floats for kernels, with + * and /.

LLVM maps them to whatever SIMD the CPU has. The order of additions is written out, so that,
unlike a `fastmath` reduction, a sum is the same on all of them.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

LANES = 8
Lanes = Any  # a value of LanesType, which exists only in compiled code
intrinsic: Any = extending.intrinsic  # callers leave out the first argument, which mypy cannot know
_INT = ir.IntType(32)
_WIDTHS = 1, 2, 4


class LanesType(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


@register_model(LanesType)
class LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: LanesType) -> None:
        super().__init__(manager, lanes, ir.VectorType(manager.lookup(lanes.dtype).get_value_type(), LANES))


def _shuffle(builder: Any, first: Any, second: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_INT, LANES), order))


def _bits_below(builder: Any, lanes: Any, limits: Any) -> Any:
    return builder.zext(builder.bitcast(builder.fcmp_ordered("<", lanes, limits), ir.IntType(LANES)), ir.IntType(64))


def _as_lanes(context: Any, builder: Any, value: Any, given: Any, wanted: LanesType) -> Any:
    if isinstance(given, LanesType):
        return value if given == wanted else builder.fpext(value, context.get_value_type(wanted))
    zeros = context.get_constant_null(wanted)
    first = builder.insert_element(zeros, context.cast(builder, value, given, wanted.dtype), _INT(0))
    return _shuffle(builder, first, zeros, [0] * LANES)


def _define(operation: Callable[..., Any], instruction: str) -> None:
    """The left side is lanes, and gives the precision; the right side is lanes or a number."""
    type_callable(operation)(lambda context: lambda left, right: left if isinstance(left, LanesType) else None)

    @lower_builtin(operation, LanesType, types.Any)
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        right = _as_lanes(context, builder, values[1], signature.args[1], signature.args[0])
        return getattr(builder, instruction)(values[0], right)


_define(operator.add, "fadd")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """Where the lanes of `array, start` lie."""
    kind = signature.args[0]
    array = context.make_array(kind)(context, builder, values[0])
    start = context.cast(builder, values[1], signature.args[1], types.intp)
    if context.enable_boundscheck:
        for index in (start, builder.add(start, start.type(LANES - 1))):
            cgutils.do_boundscheck(context, builder, index, array.nitems)
    lanes = context.get_value_type(LanesType(kind.dtype))
    return builder.bitcast(builder.gep(array.data, [start]), lanes.as_pointer())


@intrinsic
def load(typing: Any, array: Any, start: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=4)

    return LanesType(array.dtype)(array, start), lower


@intrinsic
def store(typing: Any, array: Any, start: Any, lanes: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values), align=4)

    return types.void(array, start, LanesType(array.dtype)), lower


@intrinsic
def prefetch(typing: Any, array: Any, start: Any) -> Any:
    """Start bringing these lanes into the cache."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INT, _INT, _INT])
        address = builder.bitcast(_address(context, builder, signature, values), cgutils.voidptr_t)
        for_reading, nearest_cache, data = _INT(0), _INT(3), _INT(1)
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, for_reading, nearest_cache, data])

    return types.void(array, start), lower


@intrinsic
def filled(typing: Any, number: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _as_lanes(context, builder, values[0], number, signature.return_type)

    return LanesType(number)(number), lower


@intrinsic
def running_sums(typing: Any, lanes: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        sums, zeros = values[0], context.get_constant_null(lanes)
        for width in _WIDTHS:
            # Each upper half of a run adds the last sum of its lower half.
            order = [lane // width * width - 1 if lane & width else LANES for lane in range(LANES)]
            sums = builder.fadd(sums, _shuffle(builder, sums, zeros, order))
        return sums

    return lanes(lanes), lower


@intrinsic
def total(typing: Any, lanes: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        sums = values[0]
        for width in reversed(_WIDTHS):
            sums = builder.fadd(sums, _shuffle(builder, sums, sums, [lane ^ width for lane in range(LANES)]))
        return builder.extract_element(sums, _INT(0))

    return lanes.dtype(lanes), lower


@intrinsic
def is_below(typing: Any, lanes: Any, limits: Any, lane: Any) -> Any:
    """1 if this lane is less than its limit, else 0."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        bits = _bits_below(builder, values[0], values[1])
        return builder.and_(builder.lshr(bits, values[2]), bits.type(1))

    return types.int64(lanes, lanes, types.int64), lower


@intrinsic
def count_below(typing: Any, lanes: Any, limits: Any) -> Any:
    """How many lanes are less than their limits."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ctpop(_bits_below(builder, values[0], values[1]))

    return types.int64(lanes, lanes), lower
