"""The solver's table of proven bounds.

A position is reduced to the discs that still matter, so many boards share an entry. That
takes two words, `shape` and `rival`. An entry stores `rival` whole, and a `code` that mixes
both one-to-one, so two different positions never match. Its two words are:

    code, less the bits that the bucket implies (48 bits) | lower bound (8) | upper bound (8)
    rival, xor the first word (56 bits) | log2 of the nodes that the proof took (8)

Threads share the table without locks. The xor is a checksum, so a half-written entry is ignored.
A bucket is two entries: the costliest that has landed there, and the newest.
"""

from ..jit.kernels import Pointer, inlined
from ..jit.lanes import Lanes, bit_length, gather, reversed_bytes, where
from .shape import ABOVE_BOARD, BOARD, BOTTOM_ROW, COLUMNS, RIGHT, ROWS, as_word

UNBOUNDED = 127
NO_POSITION = -1
_BYTE = 8
_LOW_BYTE = 0xFF
_BOUND_BITS = 2 * _BYTE
_ENTRY_WORDS = 2
_BUCKET_WORDS = 2 * _ENTRY_WORDS
_LATE_EMPTIES = 15
# Odd, so that multiplying by them loses nothing.
_SHAPE_MIXER = 0x1E3779B97F4A7C15
_RIVAL_MIXER = 0x42B2AE3D27D4EB4F
_SEVEN_BYTES = (1 << 56) - 1
_FIRST_SPARE_BIT = ROWS
_HAS_BYTE_COLUMNS = RIGHT == _BYTE
_USED_BITS = as_word((1 << RIGHT * COLUMNS) - 1)
# Past seven bytes, the bucket implies two bytes of the code, and `rival` has its last cells moved
# into the spare bits above its first columns.
_IS_LARGE = RIGHT * COLUMNS > 56
_IMPLIED_BITS = 2 * _BYTE if _IS_LARGE else _BYTE
_CACHED_BITS = max(14, _IMPLIED_BITS)
FEWEST_BUCKET_BITS = _IMPLIED_BITS
_SPREADER = sum(1 << ROWS + (RIGHT - 1) * n for n in range((BOARD >> 56).bit_length()))
_SPARE_BITS = ABOVE_BOARD & _SEVEN_BYTES


def _mirror_steps() -> tuple[tuple[int, int], ...]:
    """Swap the halves, then the halves of each half, and so on: the left halves, and how far."""
    steps, starts, width = [], [0], COLUMNS
    while half := width // 2:
        left = sum((1 << RIGHT * half) - 1 << RIGHT * start for start in starts)
        steps.append((left, RIGHT * (width - half)))
        starts, width = starts + [start + width - half for start in starts], half
    return tuple(steps)


_MIRROR_STEPS = _mirror_steps()
# Those steps are slow, and once the board has filled up a little, mirror images seldom meet.
_MIRRORED_ABOVE_EMPTIES = COLUMNS * ROWS * 2 // 3


@inlined
def _mirrored(bits: Lanes) -> Lanes:
    if _HAS_BYTE_COLUMNS:
        return (reversed_bytes(bits) >> _BYTE * (_BYTE - COLUMNS)) & _USED_BITS
    for left, distance in _MIRROR_STEPS:
        differences = (bits ^ (bits >> distance)) & left
        bits ^= differences | (differences << distance)
    return bits


@inlined
def make_key(
    mover: Lanes, other: Lanes, empty: Lanes, empties: int, tag: int
) -> tuple[Lanes, Lanes]:
    """`code` and `rival`, alike for mirrored boards. A two-bit `tag` keeps games apart."""
    # The bit above each column's discs marks its height.
    shape = mover + (BOARD ^ empty) + BOTTOM_ROW
    if _HAS_BYTE_COLUMNS or empties > _MIRRORED_ABOVE_EMPTIES:
        mirror_shape, mirror_other = _mirrored(shape), _mirrored(other)
        flip = (mirror_shape < shape) | ((mirror_shape == shape) & (mirror_other < other))
        shape, other = where(flip, mirror_shape, shape), where(flip, mirror_other, other)
    rival = other | (tag << _FIRST_SPARE_BIT)
    if _IS_LARGE:
        rival = (rival & _SEVEN_BYTES) | ((rival >> 56) * _SPREADER & _SPARE_BITS)
    return (shape * _SHAPE_MIXER + rival * _RIVAL_MIXER) << (_BOUND_BITS - _IMPLIED_BITS), rival


@inlined
def bucket_of(code: Lanes, bucket_bits: int, empties: int) -> Lanes:
    """Where the bucket starts. `bucket_bits` is at least FEWEST_BUCKET_BITS.

    Late positions are many and cheap, so they keep to a part of the table that stays in the
    processor's cache. Whatever the part's size, the bucket's low bits are the code's high bytes.
    """
    bits = min(_CACHED_BITS + 2 * max(empties - _LATE_EMPTIES, 0), bucket_bits)
    return (reversed_bytes(code) & ((1 << bits) - 1)) * _BUCKET_WORDS


@inlined
def _sealed(rival: Lanes, first_word: Lanes) -> Lanes:
    return (rival ^ first_word) << _BYTE


@inlined
def _bounds_if_same(table: Pointer, entry: Lanes, code: Lanes, rival: Lanes) -> Lanes:
    first, second = gather(table, entry, COLUMNS), gather(table, entry + 1, COLUMNS)
    differs = ((first ^ (code << _IMPLIED_BITS)) >> _BOUND_BITS) | (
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
def store(
    table: Pointer, bucket: int, code: int, rival: int, low: int, high: int, nodes: int
) -> None:
    work = bit_length(nodes)
    kept_work = table[bucket + 1] & _LOW_BYTE
    if _bounds_if_same(table, bucket, code, rival):
        entry, work = bucket, max(work, kept_work)
    else:
        entry = bucket if work >= kept_work else bucket + _ENTRY_WORDS
    first = (code << _IMPLIED_BITS) | ((low + UNBOUNDED) << _BYTE) | (UNBOUNDED - high)
    table[entry], table[entry + 1] = first, _sealed(rival, first) | work
