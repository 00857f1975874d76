"""Labels a file of Sudoku cells from Python. Writes the labels over it, and prints the seconds."""

import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "python"))


def main(path: Path) -> None:
    import finestep

    cells = path.read_bytes()
    # The same boards would be no new input to the branch predictor, so it warms up on them reversed.
    finestep.check_batch("sudoku", cells[::-1])
    start = time.perf_counter()
    labels = finestep.check_batch("sudoku", cells)
    print(time.perf_counter() - start)
    path.write_bytes(labels)


main(Path(sys.argv[1]))
