import re
import unittest

import finestep
from finestep._credit import credit_batch

HAND = {"kind": "game24", "problem": "4 5 6 10"}
STEP = "4 * 5 = 20"
SLIP = "7 * 7 = 48"


def words(text):
    return [match.span() for match in re.finditer(r"\S+", text)]


class TokenCredit(unittest.TestCase):
    def assert_credit(self, rollout, offsets, expected):
        credit = finestep.token_credit({**HAND, **rollout}, offsets)
        self.assertEqual(len(credit), len(expected))
        for found, wanted in zip(credit, expected, strict=True):
            self.assertIsInstance(found, float)
            self.assertAlmostEqual(found, wanted)

    def test_a_claim_is_shared_among_its_tokens(self):
        reply = f"🤔 So {STEP}\n{SLIP}\nHm"
        self.assert_credit({"completion": reply}, words(reply), [0, 0] + [1 / 15] * 5 + [-1 / 10] * 5 + [0])

    def test_tokens_of_one_character_and_special_tokens(self):
        offsets = [(0, 0), (0, 1), (1, 3), (2, 3), (2, 3), (3, 3), (3, 10), (0, 0)]
        self.assert_credit(
            {"completion": "4 \u00d7 5 = 20"}, offsets, [0, 1 / 15, 1 / 15, 1 / 15, 1 / 15, 0, 1 / 15, 0]
        )

    def test_a_token_that_overlaps_two_claims(self):
        offsets = [(0, 9), (9, 12), (12, 21)]
        self.assert_credit({"completion": f"{STEP}\n{SLIP}"}, offsets, [1 / 6, 1 / 6 - 1 / 4, -1 / 4])

    def test_think_tags_and_end_tokens(self):
        reply = f"<think>{STEP}</think><|im_end|>{SLIP}"
        self.assert_credit({"completion": reply}, [(0, 7), (7, 17), (17, 35), (35, 45)], [0, 1 / 3, 0, 0])

    def test_reasoning_that_is_not_in_the_string_gets_no_token(self):
        for reasoning in (f"{SLIP}\n\nHm", f"{SLIP}\n", "\n"):
            rollout = {"reasoning": reasoning, "completion": f"\ud83d {STEP}\n\nOK<|im_end|>"}
            self.assert_credit(rollout, [(0, 2), (2, 3), (3, 12), (12, 26)], [0, 1 / 6, 1 / 6, 0])
        self.assert_credit({"reasoning": SLIP, "completion": "<|im_end|>"}, [(0, 10)], [0])

    def test_offsets_index_the_text_of_messages(self):
        message = {"role": "assistant", "reasoning_content": SLIP, "content": STEP}
        self.assert_credit({"completion": [message]}, [(0, 10), (10, 12), (12, 22)], [-1 / 2, 0, 1 / 3])

    def test_a_batch(self):
        rollouts = [{**HAND, "output": reply} for reply in (SLIP, "", f"{SLIP}\n")]
        credit = credit_batch(rollouts, [[(0, 10)], [], [(0, 11)]], map={"completion": "output"})
        self.assertEqual(credit, [[-0.5], [], [-0.5]])
        self.assertEqual(credit_batch([], []), [])

    def test_a_failure_raises(self):
        rollout = {**HAND, "completion": STEP}
        for rollouts, offsets, message in [
            ([rollout, {"ground_truth": "42", "completion": STEP}], [[], []], "row 1: ground_truth"),
            ([{**HAND, "completions": [STEP, STEP]}], [[]], "list of replies"),
            ([rollout], [], "1 rollouts"),
            ([rollout], [[1, 2]], "pairs"),
            ([rollout], [[(4, 8), (0, 4)]], "in order"),
        ]:
            with self.assertRaisesRegex(finestep.FinestepError, message):
                credit_batch(rollouts, offsets)
