import ctypes
import unittest
from array import array

from support import serving

import finestep

#: Boards of 16 cells. The second leaves its first cell no digit, and the third has two 1s in a row.
BOARDS = ["1000000000000000", "0230100040000000", "1100000000000000"]
CELLS = [int(digit) for digit in "".join(BOARDS)]
LABELS = [1, 0, -1]


class Batches(unittest.TestCase):
    def test_takes_any_buffer_of_numbers(self):
        buffers = [bytes(CELLS), bytearray(CELLS), *(array(letter, CELLS) for letter in "bBhHiIlqfd")]
        buffers.append((ctypes.c_int32 * len(CELLS))(*CELLS))
        buffers.append(memoryview(bytes(CELLS)).cast("B", (3, 16)))
        buffers.append(memoryview(bytes(cell for cell in CELLS for _ in range(2)))[::2])
        for states in buffers:
            labels = finestep.check_batch("sudoku", states, size=4)
            self.assertEqual((memoryview(labels).format, list(labels)), ("b", LABELS), states)
        self.assertEqual(list(finestep.check_batch("sudoku", b"")), [])

    def test_values_may_be_any_byte(self):
        # 10 is a newline, and 32 a space.
        hands = [10, 1, 14, 1, 32, 1, 8, 1, 10, 1, 10, 1, 35, 1, 1, 32]
        self.assertEqual(list(finestep.check_batch("game24", bytes(hands), numbers=2)), [1, 1, 0, 0])
        graph = "n=3 k=2 0-1 1-2"
        self.assertEqual(
            list(finestep.check_batch("coloring", bytes([1, 0, 1, 1, 0, 2]), problem=graph)), [1, 0]
        )

    def test_sends_pieces_that_end_within_a_state(self):
        with serving("--max-body=100000") as (_, url), finestep.Client(url) as remote:
            for client, copies in ((finestep, 50_000), (remote, 2_000)):
                labels = client.check_batch("sudoku", array("i", CELLS) * copies, size=4)
                self.assertTrue(list(labels) == LABELS * copies)
                with self.assertRaisesRegex(finestep.FinestepError, f"value {48 * copies} is 0.5"):
                    client.check_batch("sudoku", array("f", CELLS) * copies + array("f", [0.5] * 16), size=4)

    def test_names_what_is_wrong(self):
        for states, options, cause in [
            (CELLS, {}, "expected a buffer"),
            (bytes(80), {}, "not whole states of 81"),
            (bytes(81), {"sise": 9}, "nearest is size"),
            (array("Q", CELLS), {"size": 4}, "uint64"),
            ((ctypes.c_int16.__ctype_be__ * 81)(), {}, "byte order"),
        ]:
            with self.assertRaisesRegex(finestep.FinestepError, cause):
                finestep.check_batch("sudoku", states, **options)
        self.assertTrue(finestep.check("4 6")["solvable"])
