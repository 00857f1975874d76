"""GRPO on state checking and transition, mixed with maths, after FineReason (Chen et al., 2025).

Run it once as it is and once with --maths_only, the control, which trains on as many rows.
Every flag of TRL's GRPOConfig works too.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from datasets import Dataset, load_dataset
from math_verify import parse, verify
from trl import GRPOConfig, GRPOTrainer, TrlParser

import finestep

ASK = "\nReason step by step, and put your final answer in \\boxed{}."


@dataclass
class Recipe:
    #: A data set on the Hugging Face Hub, or a file of JSON Lines.
    maths: str
    #: The folder of FineReason's published states, whose problems are kept out of training.
    published: str
    question_column: str = "problem"
    answer_column: str = "answer"
    model: str = "deepseek-ai/DeepSeek-R1-Distill-Qwen-1.5B"
    #: Whether the model's chat template opens <think>.
    thinking: bool = True
    rows: int = 15000
    puzzle_share: float = 1 / 3
    maths_only: bool = False


parser = TrlParser((Recipe, GRPOConfig))
parser.set_defaults(
    output_dir="out/mixed",
    num_train_epochs=1,
    num_generations=8,
    per_device_train_batch_size=2,
    gradient_accumulation_steps=16,
    max_completion_length=4096,
    report_to="none",
)
recipe, config = parser.parse_args_and_config()


def puzzle_rows(count: int) -> list[dict[str, Any]]:
    files = sorted(Path(recipe.published).glob("*_states.json"))
    if not files:
        parser.error(f"{recipe.published} holds no *_states.json")
    published = [json.loads(line) for file in files for line in file.read_text().splitlines()]
    kinds = ("sudoku", "coloring", "game24", "grid")
    rows = finestep.label(*kinds, count=count, task="check,transition", exclude=published, format="chat")
    return [{"prompt": row["prompt"], "ground_truth": row["ground_truth"], "solution": None} for row in rows]


def maths_rows(count: int) -> list[dict[str, Any]]:
    is_file = Path(recipe.maths).is_file()
    data = load_dataset("json", data_files=recipe.maths) if is_file else load_dataset(recipe.maths)
    if len(data["train"]) < count:
        parser.error(f"{recipe.maths} has fewer than {count} rows; lower --rows")
    return [
        {
            "prompt": [{"role": "user", "content": row[recipe.question_column] + ASK}],
            "ground_truth": None,
            "solution": str(row[recipe.answer_column]),
        }
        for row in data["train"].shuffle(seed=config.seed).select(range(count))
    ]


def maths_reward(completions: list[Any], solution: list[str | None], **_: Any) -> list[float | None]:
    """`None` for a puzzle's row, as finestep's reward is for a maths row."""
    rewards: list[float | None] = []
    for completion, answer in zip(completions, solution, strict=True):
        message = completion[-1]
        _reasoning, closed, reply = (message.get("content") or "").rpartition("</think>")
        is_finished = bool(closed or message.get("reasoning_content")) or not recipe.thinking
        gold = answer is not None and parse(f"${answer}$")
        rewards.append(float(is_finished and verify(gold, parse(reply))) if gold else None)
    return rewards


puzzles = 0 if recipe.maths_only else round(recipe.rows * recipe.puzzle_share)
dataset = Dataset.from_list(puzzle_rows(puzzles) + maths_rows(recipe.rows - puzzles))
reward = finestep.make_reward(thinking=recipe.thinking, log=Path(config.output_dir, "verdicts.jsonl"))
trainer = GRPOTrainer(recipe.model, reward_funcs=[reward, maths_reward], args=config, train_dataset=dataset)
trainer.train()
trainer.save_model()
print(
    "To score GSM8K and MATH-500, after `pip install 'lm-eval[hf,math]'`:\n"
    f"lm_eval --model hf --model_args pretrained={config.output_dir} --tasks gsm8k,minerva_math500"
    " --apply_chat_template --gen_kwargs max_gen_toks=8192 --batch_size auto"
)
