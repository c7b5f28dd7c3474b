"""The list of what is compiled, so that jit/ need not know the searches."""

KERNEL_GROUPS = (
    {
        "search": "minimax.kernel",
        "chains": "five.chains",
        "general-search": "general.search",
        "general-solver": "general.proof",
    },
    {"solver": "solver.kernel", "five": "five.kernels"},
)
"""Each kernel's name and module. One child process compiles each group, in about equal time."""

LATER_KERNELS = {"drops": "playing.drops", "stones": "playing.stones", "chance": "playing.chance"}
"""Only the API needs these, so they are compiled at their first use."""

SOURCES = (
    "engine/alpha_beta.py",
    "engine/five/board.py",
    "engine/five/chains.py",
    "engine/five/context.py",
    "engine/five/grid.py",
    "engine/five/network.py",
    "engine/five/notes.py",
    "engine/five/patterns.py",
    "engine/five/proof.py",
    "engine/five/search.py",
    "engine/five/sums.py",
    "engine/five/tactics.py",
    "engine/general/board.py",
    "engine/general/memory.py",
    "engine/general/proof.py",
    "engine/general/search.py",
    "engine/jit/kernels.py",
    "engine/jit/lanes.py",
    "engine/jit/network.py",
    "engine/minimax/bounds_table.py",
    "engine/minimax/context.py",
    "engine/minimax/kernel.py",
    "engine/minimax/lines.py",
    "engine/playing/chance.py",
    "engine/playing/drops.py",
    "engine/playing/stones.py",
    "engine/signals.py",
    "engine/solver/bounds.py",
    "engine/solver/describe.py",
    "engine/solver/kernel.py",
    "engine/solver/move_order.py",
    "engine/solver/shape.py",
    "engine/solver/solver_table.py",
    "engine/solver/windows.py",
    "rules/bitboard.py",
    "rules/bits.py",
    "rules/drop.py",
    "rules/pop.py",
    "rules/rules.py",
)
"""Every file whose code or constants end up in a kernel. A test compares it with the imports."""
