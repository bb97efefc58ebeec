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


def check_size(rows: int, columns: int) -> None:
    if rows > ROWS:
        raise InputError("errors.too_many_rows", limit=ROWS)
    if columns > COLUMNS:
        raise InputError("errors.too_many_columns", limit=COLUMNS)
    if rows * columns > CELLS:
        raise InputError("errors.too_many_cells", limit=CELLS)


def check_tree(nodes: int = 0, visits: int = 0) -> None:
    if nodes > NODES or visits > VISITS:
        raise InputError("errors.tree_too_large", nodes=NODES, visits=VISITS)
