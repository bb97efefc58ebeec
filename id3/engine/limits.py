"""How much the app takes on. Past a limit it refuses quickly and names the limit."""

from id3.errors import InputError

FILE_BYTES = 20 * 2**20
UNPACKED_BYTES = 200 * 2**20
SAVED_BYTES = 64 * 2**20  # Our own JSON is wordier than the CSV that it came from.
ROWS = 200_000
COLUMNS = 200
CELLS = 5_000_000
CLASSES = 100
NODES = 1_000_000
# A row counts once for each node it reaches. Rows with gaps reach many, so this can run away.
VISITS = 20_000_000
RECORD_BYTES = 500 * 2**20  # A run's arrays. Many classes or features make each node heavy.
VALIDATION_VISITS = 5_000_000  # Pruning keeps every validation row's way through the tree.
BATCH = 250_000  # Visits worked on at once. Only gaps make a level of the tree larger than this.
# A table that fits in 100 kB or in a link is at most about this size: see `work_allowed`.
SMALL_TABLE = 100_000
SMALL_WORK = 3_000_000_000  # In the units of `effort.py`.


def check_size(rows: int, columns: int) -> None:
    if rows > ROWS:
        raise InputError("errors.too_many_rows", limit=ROWS)
    if columns > COLUMNS:
        raise InputError("errors.too_many_columns", limit=COLUMNS)
    if rows * columns > CELLS:
        raise InputError("errors.too_many_cells", limit=CELLS)


def check_tree(nodes: int = 0, visits: int = 0, record_bytes: int = 0) -> None:
    if nodes > NODES or visits > VISITS:
        raise InputError("errors.tree_too_large", nodes=NODES, visits=VISITS)
    if record_bytes > RECORD_BYTES:
        raise InputError("errors.tree_too_heavy", megabytes=RECORD_BYTES // 2**20)


def work_allowed(cells: int, spellings: int) -> float:
    """A small table must not keep a classroom's server busy. A large one may take its time."""
    return SMALL_WORK * max(1, (cells + 2 * spellings) / SMALL_TABLE) ** 2
