import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from pathlib import Path
from unittest import mock

from support import ENDLESS, HAND, RIGHT, TRUTH, WRONG, cli, is_running, rows_of, serving, wait_until

import finestep


def child_of(client):
    client.check("4 6")
    return client._transport._process.popen.pid


def solvable_with(target):
    return finestep.check(f"4 6 = {target}")["solvable"]


def assert_keeps_digits(test, client):
    kept = {"key": 2**64 - 1, "price": Decimal("0.12345678901234567890123"), "more": [{"n": -(2**63)}, 0.1]}
    row = {**HAND, "id": 2**63 + 1, "completion": RIGHT, "gap": float("nan"), **kept}
    # A few rows to verify take a way of their own.
    for answer in (client.check(row, keep=list(kept)), client.verify(row, keep=list(kept))):
        test.assertEqual(answer["id"], "9223372036854775809")
        test.assertEqual(repr({name: answer[name] for name in kept}), repr(kept))
    for seed in (2**63 + 1, Decimal("0.12345678901234567890123")):
        expected = rows_of(cli("generate", "game24", "--count", 2, "--seed", seed))
        test.assertEqual(client.generate("game24", count=2, seed=seed), expected)


class Operations(unittest.TestCase):
    def test_numbers_keep_every_digit(self):
        assert_keeps_digits(self, finestep)

    def test_rows_are_the_command_line_s(self):
        rows = finestep.label("sudoku", "game24:2", count=3000, seed="a", per_problem=4, format="chat")
        command = "label sudoku game24:2 --count 3000 --seed a --per-problem 4 --format chat"
        self.assertTrue(rows == rows_of(cli(*command.split())))

    def test_a_claim_s_offsets_index_a_python_string(self):
        text = "\U0001f914 8 * 3 = 25\n" + RIGHT
        annotation = finestep.annotate({**HAND, "completion": text})
        claim = annotation["claims"][annotation["first_error"] - 1]
        self.assertEqual(text[claim["start"] : claim["end"]], "8 * 3 = 25")
        self.assertEqual(finestep.annotate([{**HAND, "completion": text}]), [{"line": 1, **annotation}])

    def test_one_row_gives_one_answer_and_many_a_list(self):
        self.assertEqual(finestep.check(HAND), {"solvable": True, "reason": None})
        answers = finestep.check(f"{n} 6" for n in range(1, 5001))
        self.assertEqual([answer["line"] for answer in answers], list(range(1, 5001)))
        self.assertEqual([answer["line"] for answer in answers if answer["solvable"]], [4, 18, 30, 144])
        self.assertEqual(finestep.check([]), [])

    def test_a_bad_row_raises_alone_and_is_an_error_row_among_others(self):
        with self.assertRaisesRegex(finestep.FinestepError, "chess") as raised:
            finestep.check({"kind": "chess", "problem": "e4"})
        self.assertEqual(pickle.loads(pickle.dumps(raised.exception)).code, "bad_row")
        self.assertEqual(["error" in answer for answer in finestep.check(["4 6", {}])], [False, True])

    def test_a_misspelt_option_raises(self):
        with self.assertRaisesRegex(finestep.FinestepError, "strcit"):
            finestep.verify([], strcit=True)

    def test_a_path_names_a_file(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "hands.txt")
            path.write_text("4 5 6 10\n")
            self.assertEqual(finestep.solve(path)[0]["solvable"], True)
            self.assertEqual({row["problem"] for row in finestep.label(from_=path)}, {"4 5 6 10"})

    def test_a_game_one_move_a_turn(self):
        result = {"row": HAND, "solved": False}
        self.assertIn("Move:", finestep.prompt(HAND, turn=True))
        for _ in range(3):
            move = next(move for move in finestep.moves(result["row"]) if move["solvable"])
            result = finestep.step(result["row"], move["move"])
        self.assertTrue(result["solved"])

    def test_warnings_are_python_s(self):
        with self.assertWarnsRegex(UserWarning, "solvable"):
            finestep.generate("game24", count=1, task="check")

    def test_text_of_any_kind_survives(self):
        text = "é\u2028\n😀\ud800" * 100_000
        self.assertTrue(
            finestep.check({**HAND, "note": text, "gap": float("nan")}, keep="all")["note"] == text
        )


class Processes(unittest.TestCase):
    def test_threads_get_their_own_answers(self):
        with ThreadPoolExecutor(8) as threads:
            answers = list(threads.map(solvable_with, range(400)))
        self.assertEqual([target for target, solvable in enumerate(answers) if solvable], [2, 10, 24])

    def test_fork_during_a_call_and_spawn(self):
        stop = threading.Event()

        def keep_busy():
            while not stop.is_set():
                finestep.check(HAND)

        with ThreadPoolExecutor(1) as thread:
            busy = thread.submit(keep_busy)
            try:
                for method in ("fork", "spawn"):
                    with multiprocessing.get_context(method).Pool(2) as pool:
                        self.assertEqual(pool.map(solvable_with, [24, 25, 10]), [True, False, True])
                        self.assertEqual(
                            pool.apply(finestep.reward, [[RIGHT]], {"ground_truth": [TRUTH]}), [1]
                        )
            finally:
                stop.set()
            busy.result()

    def test_a_dead_child_is_replaced(self):
        with finestep.Client(threads=1) as client:
            first = child_of(client)
            os.kill(first, signal.SIGKILL)
            second = child_of(client)
        self.assertNotEqual(first, second)
        self.assertFalse(is_running(second))

    def test_an_interrupted_call_leaves_no_answer_for_the_next(self):
        with finestep.Client(threads=1) as client:
            pid = child_of(client)
            threading.Timer(0.3, signal.pthread_kill, [threading.main_thread().ident, signal.SIGINT]).start()
            previous = signal.signal(signal.SIGINT, signal.default_int_handler)
            self.addCleanup(signal.signal, signal.SIGINT, previous)
            with self.assertRaises(KeyboardInterrupt):
                client.solve(ENDLESS, budget=10**13)
            self.assertFalse(is_running(pid))
            self.assertFalse(client.check("1 1")["solvable"])

    def test_no_child_outlives_its_parent(self):
        start = "import finestep; c = finestep.Client(); c.check('4 6'); "
        start += "print(c._transport._process.popen.pid, flush=True); "
        for rest in ("pass", f"c.solve({ENDLESS!r}, budget=10**13)"):
            with subprocess.Popen([sys.executable, "-c", start + rest], stdout=subprocess.PIPE) as parent:
                pid = int(parent.stdout.readline())
                if rest != "pass":
                    threading.Timer(0.3, parent.kill).start()
            wait_until(lambda pid=pid: not is_running(pid))

    def test_a_missing_node_is_named(self):
        with mock.patch.dict(os.environ, PATH=""), self.assertRaisesRegex(finestep.FinestepError, "Node.js"):
            finestep.Client().check(HAND)


class Server(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        server = serving("--max-body=100000", "--token=t")
        cls.server, cls.url = server.__enter__()
        cls.addClassCleanup(server.__exit__, None, None, None)

    def client(self, token="t"):
        client = pickle.loads(pickle.dumps(finestep.Client(self.url, token=token)))
        self.addCleanup(client.close)
        return client

    def test_numbers_keep_every_digit(self):
        assert_keeps_digits(self, self.client())

    def test_gives_the_same_rows_and_rewards(self):
        client = self.client()
        self.assertEqual(client.generate("grid", seed="a"), finestep.generate("grid", seed="a"))
        reward = finestep.make_reward(client=client)
        self.assertEqual(reward(completions=[RIGHT, WRONG], ground_truth=[TRUTH] * 2), [1, 0])

    def test_a_batch_larger_than_a_request_is_sent_in_parts(self):
        rollouts = [{**HAND, "completion": "Hmm. " * 2000 + reply} for reply in [RIGHT, WRONG] * 50]
        verdicts = self.client().verify(rollouts)
        self.assertEqual([(v["line"], v["reward"]) for v in verdicts], [(n, n % 2) for n in range(1, 101)])

    def test_refusals_raise(self):
        with self.assertRaisesRegex(finestep.FinestepError, "token"):
            self.client("other").check(HAND)
        with self.assertRaisesRegex(finestep.FinestepError, "larger than the limit"):
            self.client().check("3" * 30_000_000)

    def test_a_failing_connection_raises_and_is_no_reward(self):
        reward = finestep.make_reward(client=self.client())
        with (
            mock.patch("finestep._remote.Remote._post", side_effect=ConnectionRefusedError),
            mock.patch("time.sleep"),
            self.assertRaisesRegex(finestep.FinestepError, "no answer"),
        ):
            reward(completions=[RIGHT], ground_truth=[TRUTH])
