"""Any board where discs fall, as the bits of one integer. On 7x6 this is the layout of bits.py."""

import functools
from collections.abc import Iterator

from .bits import RIGHT, Cell
from .rules import Rules


class Layout:
    """A column's cells are neighbouring bits, with a spare bit above so that no line wraps."""

    def __init__(self, rules: Rules) -> None:
        self._connect = rules.connect
        # A byte for each column, where that fits a word, makes mirror images quick to find.
        self.stride = RIGHT if rules.width <= 8 and rules.height < RIGHT else rules.height + 1
        self._steps = (self.stride, 1, self.stride + 1, self.stride - 1)
        # A run of n and the same run shifted by up to n make a longer one: 2, then 4, then 8.
        gains = [max(min(length, rules.connect - length), 0) for length in (1, 2, 4)]
        self._shifts = [[step * gain for gain in gains] for step in self._steps]
        column = (1 << rules.height) - 1
        self.columns = [column << self.stride * each for each in range(rules.width)]
        self.board = sum(self.columns)
        self.bottom_row = self.board // column
        self.even_rows = self.bottom_row * sum(1 << row for row in range(rules.height - 1, -1, -2))
        """The top row and every second one below it: rows 2, 4 and 6 of a board that is 6 high."""
        self.columns_in = functools.cache(lambda bits: tuple(x for x, _ in self.cells(bits)))
        """The columns of some cells of one row."""
        self.top_row = self.bottom_row << rules.height - 1
        self.windows = [(line, sum(map(self.bit, line))) for line in self.lines(self.board)]

    def bit(self, cell: Cell) -> int:
        return 1 << self.stride * cell[0] + cell[1]

    def cells(self, bits: int) -> Iterator[Cell]:
        while bits:
            lowest = bits & -bits
            yield divmod(lowest.bit_length() - 1, self.stride)
            bits ^= lowest

    def line_starts(self, bits: int) -> list[int]:
        """For each direction, the lowest bit of each window that `bits` fills."""
        starts = []
        for first, second, third in self._shifts:
            run = bits & bits >> first
            run &= run >> second
            starts.append(run & run >> third)
        return starts

    def has_line(self, bits: int) -> bool:
        for first, second, third in self._shifts:
            run = bits & bits >> first
            if run and (run := run & run >> second) and run & run >> third:
                return True
        return False

    def lines(self, bits: int) -> list[tuple[Cell, ...]]:
        """The cells of each window that `bits` fills."""
        return [
            tuple(
                divmod(self.stride * column + row + step * n, self.stride)
                for n in range(self._connect)
            )
            for step, starts in zip(self._steps, self.line_starts(bits), strict=True)
            for column, row in self.cells(starts)
        ]

    def threats(self, bits: int, empty: int) -> int:
        """The empty cells that would give `bits` a line."""
        found = 0
        for step in self._steps:
            # before[n] has the cells with n discs just before them, and likewise after[n].
            before, after = [empty], [empty]
            for distance in range(step, step * self._connect, step):
                before.append(before[-1] & bits << distance)
                after.append(after[-1] & bits >> distance)
            for cells in before:
                found |= cells & after.pop()
        return found


layout_of = functools.cache(Layout)
