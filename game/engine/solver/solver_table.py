"""The solver's table of proven bounds.

A position is reduced to the discs that still matter, so many boards share an entry. That
takes two words, `shape` and `rival`. An entry stores `rival` whole, and a `code` that mixes
both one-to-one, so two different positions never match. Its two words are:

    code, less the byte that the bucket implies (48 bits) | lower bound (8) | upper bound (8)
    rival, xor the first word (56 bits) | log2 of the nodes that the proof took (8)

The xor keeps words that two threads wrote for different entries from passing as one entry.
A bucket is two entries: the costliest that has landed there, and the newest.
"""

from ...rules.bits import ABOVE_BOARD, BOARD, BOTTOM_ROW
from ..jit.kernels import Pointer, inlined
from ..jit.lanes import Lanes, gather, popcount, reversed_bytes, where

UNBOUNDED = 127
NO_POSITION = -1
_BYTE = 8
_LOW_BYTE = 0xFF
_BOUND_BITS = 2 * _BYTE
_ENTRY_WORDS = 2
_BUCKET_WORDS = 2 * _ENTRY_WORDS
_LATE_EMPTIES = 15
_CACHED_BITS = 14
# Odd, so that multiplying by them loses nothing.
_SHAPE_MIXER = 0x1E3779B97F4A7C15
_RIVAL_MIXER = 0x42B2AE3D27D4EB4F
_SEVEN_BYTES = (1 << 56) - 1
_FIRST_SPARE_BIT = (ABOVE_BOARD & _LOW_BYTE).bit_length() - 1


@inlined
def _mirrored(bits: Lanes) -> Lanes:
    return (reversed_bytes(bits) >> _BYTE) & _SEVEN_BYTES


@inlined
def make_key(mover: Lanes, other: Lanes, empty: Lanes, tag: int) -> tuple[Lanes, Lanes]:
    """`code` and `rival`, alike for mirrored boards. A two-bit `tag` keeps games apart."""
    # The bit above each column's discs marks its height.
    shape = mover + (BOARD ^ empty) + BOTTOM_ROW
    mirror_shape, mirror_other = _mirrored(shape), _mirrored(other)
    flip = (mirror_shape < shape) | ((mirror_shape == shape) & (mirror_other < other))
    shape = where(flip, mirror_shape, shape)
    rival = where(flip, mirror_other, other) | (tag << _FIRST_SPARE_BIT)
    return (shape * _SHAPE_MIXER + rival * _RIVAL_MIXER) << _BYTE, rival


@inlined
def bucket_of(code: Lanes, bucket_bits: int, empties: int) -> Lanes:
    """Where the bucket starts. `bucket_bits` is at least 8.

    Late positions are many and cheap, so they keep to a part of the table that stays in the
    processor's cache. Whatever the part's size, the bucket's low byte is the code's high byte.
    """
    bits = min(_CACHED_BITS + 2 * max(empties - _LATE_EMPTIES, 0), bucket_bits)
    return (reversed_bytes(code) & ((1 << bits) - 1)) * _BUCKET_WORDS


@inlined
def _sealed(rival: Lanes, first_word: Lanes) -> Lanes:
    return (rival ^ first_word) << _BYTE


@inlined
def _bounds_if_same(table: Pointer, entry: Lanes, code: Lanes, rival: Lanes) -> Lanes:
    first, second = gather(table, entry), gather(table, entry + 1)
    differs = ((first ^ (code << _BYTE)) >> _BOUND_BITS) | (
        (second ^ _sealed(rival, first)) >> _BYTE
    )
    return where(differs, 0, first)


@inlined
def look_up(table: Pointer, bucket: Lanes, code: Lanes, rival: Lanes) -> tuple[Lanes, Lanes]:
    """The lower and upper bound. Both are stored so that zero means "unknown"."""
    costliest = _bounds_if_same(table, bucket, code, rival)
    newest = _bounds_if_same(table, bucket + _ENTRY_WORDS, code, rival)
    found = where(costliest, costliest, newest)
    return ((found >> _BYTE) & _LOW_BYTE) - UNBOUNDED, UNBOUNDED - (found & _LOW_BYTE)


@inlined
def _bit_length(number: int) -> int:
    for shift in (1, 2, 4, 8, 16, 32):
        number |= number >> shift
    return popcount(number)


@inlined
def store(
    table: Pointer, bucket: int, code: int, rival: int, low: int, high: int, nodes: int
) -> None:
    work = _bit_length(nodes)
    kept_work = table[bucket + 1] & _LOW_BYTE
    if _bounds_if_same(table, bucket, code, rival):
        entry, work = bucket, max(work, kept_work)
    else:
        entry = bucket if work >= kept_work else bucket + _ENTRY_WORDS
    first = (code << _BYTE) | ((low + UNBOUNDED) << _BYTE) | (UNBOUNDED - high)
    table[entry], table[entry + 1] = first, _sealed(rival, first) | work
