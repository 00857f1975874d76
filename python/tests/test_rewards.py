import json
import pickle
import tempfile
import unittest
from pathlib import Path
from types import SimpleNamespace

from support import HAND, RIGHT, TRUTH, WRONG, cli, rows_of

import finestep


def score(reward, replies, row=HAND):
    return reward(
        prompts=["?"] * len(replies), completions=replies, ground_truth=[json.dumps(row)] * len(replies)
    )


class Rewards(unittest.TestCase):
    def test_text_and_messages(self):
        with_tool = [
            {"role": "assistant", "content": None, "tool_calls": []},
            {"role": "tool", "content": RIGHT},
            {"role": "assistant", "content": WRONG},
        ]
        replies = [RIGHT, WRONG, [{"role": "assistant", "content": RIGHT}], with_tool, ""]
        self.assertEqual(score(finestep.reward, replies), [1, 0, 1, 0, 0])

    def test_none_for_another_data_set_s_rows(self):
        truths = [None, TRUTH, float("nan")]
        self.assertEqual(finestep.reward(completions=[RIGHT] * 3, ground_truth=truths), [None, 1, None])

    def test_a_failure_is_never_0(self):
        hard = {"kind": "game24", "problem": "1 2 3 4 5 = 9973", "task": "check"}
        self.assertEqual(score(finestep.make_reward(budget=10), ["Answer: (B)"], hard), [None])
        with self.assertRaisesRegex(finestep.FinestepError, "budget"):
            finestep.compute_score("finestep", "Answer: (B)", json.dumps(hard), budget=10)
        with self.assertRaisesRegex(finestep.FinestepError, "row 1: ground_truth"):
            finestep.reward(completions=[RIGHT] * 2, ground_truth=[TRUTH, "42"])
        with self.assertRaisesRegex(finestep.FinestepError, "ground_truth"):
            finestep.reward(completions=[RIGHT])

    def test_options_survive_pickling(self):
        reward = pickle.loads(pickle.dumps(finestep.make_reward(thinking=True, strict=True)))
        self.assertEqual(reward.__name__, "finestep")
        self.assertEqual(score(reward, [RIGHT, f"So.</think>{RIGHT}", "So.</think>8/(3-8/3)"]), [0, 1, 0])

    def test_format_reward(self):
        self.assertEqual(score(finestep.format_reward, [WRONG, "8/(3-8/3)", "No idea."]), [1, 0, 0])
        traces = ["undo", "undo\nundo", "3 + 3 = 6\nundo"]
        self.assertEqual(score(finestep.format_reward, traces, {**HAND, "task": "trace"}), [0, 0, 1])

    def test_step_reward_of_a_trace(self):
        good = ["8 / 3 = 8/3", "3 - 8/3 = 1/3", "8 / (1/3) = 24"]
        traces = [good, good[:1], ["3 + 3 = 6", "undo", *good], [good[0], "5 + 5 = 10"], ["Hmm."]]
        scores = score(
            finestep.step_reward, ["\n".join(trace) for trace in traces], {**HAND, "task": "trace"}
        )
        self.assertEqual(scores, [1, 1 / 6, 1, 1 / 6, 0])

    def test_step_reward_gains_nothing_from_stopping_padding_or_looping(self):
        first, slip = "8 / 3 = 8/3", ["8/3 + 3 = 17/3", "undo"]
        traces = [[first], [first, *slip], [first, "undo"] * 9, [first, *slip * 9], ["undo", first], ["undo"]]
        scores = score(
            finestep.step_reward, ["\n".join(trace) for trace in traces], {**HAND, "task": "trace"}
        )
        self.assertEqual(scores, [1 / 6] * 4 + [0, 0])

    def test_step_reward_of_a_task_without_steps(self):
        row = {**HAND, "task": "transition"}
        replies = ["Next state: (8 / 3), 3, 8", "Next state: (3 + 3), 8, 8"]
        self.assertEqual(score(finestep.step_reward, replies, row), [1, 0])
        self.assertEqual(score(finestep.make_reward(score="correct"), replies, row), [1, 1])
        truth = json.dumps(row)
        self.assertEqual(finestep.compute_score("x", replies[1], truth), 0)
        self.assertEqual(finestep.compute_score("x", replies[1], truth, score="correct"), 1)
        with self.assertRaisesRegex(finestep.FinestepError, "score: expected one of"):
            finestep.compute_score("x", replies[1], truth, score="right")

    def test_a_prompt_that_opens_the_reasoning(self):
        replies = [RIGHT, f"So.</think>{RIGHT}"]
        prefilled = [{"role": "user", "content": "?"}, {"role": "assistant", "content": "<think>\nWell,"}]
        for prompt, rewards in [
            ("Make 24. " * 99 + "<|Assistant|><think>\n", [0, 1]),
            (prefilled, [0, 1]),
            ("?<think>\n\n</think>\n\n", [1, 1]),
            ([{"role": "user", "content": "Start with <think>"}], [1, 1]),
        ]:
            got = finestep.reward(prompts=[prompt] * 2, completions=replies, ground_truth=[TRUTH] * 2)
            self.assertEqual(got, rewards, prompt)

    def test_cut_replies_show_in_their_ids(self):
        def ids(length, last):
            return [7] * (length - 1) + [last]

        for batch, rewards in [
            ([ids(9, 2), ids(30, 5), ids(30, 2)], [1, 0, 1]),
            ([ids(30, 4), ids(30, 5)], [0, 0]),
            ([ids(30, 2), ids(30, 2)], [1, 1]),
            ([ids(512, 5)], [0]),
            ([ids(511, 2)], [1]),
        ]:
            count = len(batch)
            columns = {"completion_ids": batch, "ground_truth": [TRUTH] * count}
            for reward in (finestep.reward, finestep.format_reward, finestep.step_reward):
                self.assertEqual(reward(["?"] * count, [RIGHT] * count, **columns), rewards)

    def test_a_cut_reply_to_a_chat_may_still_be_reasoning(self):
        truth = json.dumps({**HAND, "task": "trace"})
        replies = ["8 / 3 = 8/3\n3 -", "Easy.</think>8 / 3 = 8/3\n3 -"]
        columns = {"completion_ids": [[4] * 20, [5] * 20], "ground_truth": [truth] * 2}
        chat = [{"role": "user", "content": "?"}]
        self.assertEqual(finestep.step_reward([chat] * 2, replies, **columns), [0, 1 / 6])
        self.assertEqual(finestep.step_reward(["?"] * 2, replies, **columns), [1 / 6, 1 / 6])

    def test_without_ids_a_cut_shows_in_the_text(self):
        cut = [f"{RIGHT}\nWait, 8 / 3 is", f"{RIGHT}. Let me check that.", "Let me try 8/(3-8/3)"]
        whole = [f"{RIGHT}\nLet me check: 8 / (1/3) = 24. It holds.", "I get 8/(3-8/3)"]
        self.assertEqual(score(finestep.reward, cut + whole), [0, 0, 0, 1, 1])
        self.assertEqual(
            [finestep.compute_score("x", reply, TRUTH) for reply in cut + whole], [0, 0, 0, 1, 1]
        )
        self.assertEqual(finestep.compute_score("x", RIGHT, TRUTH, {"finish_reason": "length"}), 0)

    def test_step_reward_of_a_chain(self):
        [row] = finestep.generate("chain", count=1, min_steps=4, max_steps=4)
        reply = finestep.convert(row, format="sft")["completion"][-1]["content"]
        halfway = reply[: reply.index("Step 3:")]
        self.assertEqual(score(finestep.step_reward, [reply, halfway, "Hmm."], row), [1, 0.25, 0])

    def test_the_log_feeds_report(self):
        with tempfile.TemporaryDirectory() as folder:
            log = Path(folder, "run", "verdicts.jsonl")
            reward = finestep.make_reward(log=log)
            for step, replies in enumerate([[WRONG, RIGHT], [RIGHT, RIGHT]]):
                state = SimpleNamespace(global_step=step)
                reward(completions=replies, ground_truth=[TRUTH] * 2, trainer_state=state)
            self.assertEqual([row["step"] for row in rows_of(log.read_text())], [0, 0, 1, 1])
            report = json.loads(cli("report", log, "--json"))
        self.assertEqual((report["rows"], report["accuracy"]), (4, 0.75))

    def test_verl_s_call(self):
        self.assertEqual(finestep.compute_score("finestep/game24", RIGHT, TRUTH), 1)
        self.assertEqual(finestep.compute_score("x", RIGHT, TRUTH, {"index": 0}, thinking=True, other=1), 0)
