"""GRPO on reasoning chains that grow longer as training goes on. Every flag of TRL's GRPOConfig works too."""

from dataclasses import dataclass
from pathlib import Path

from datasets import Dataset
from trl import GRPOConfig, GRPOTrainer, TrlParser

import finestep


@dataclass
class Recipe:
    model: str = "deepseek-ai/DeepSeek-R1-Distill-Qwen-1.5B"
    #: Whether the model's chat template opens <think>.
    thinking: bool = True
    chains: int = 8000
    shortest: int = 3
    longest: int = 20


parser = TrlParser((Recipe, GRPOConfig))
parser.set_defaults(
    output_dir="out/chains",
    num_train_epochs=1,
    num_generations=8,
    per_device_train_batch_size=2,
    gradient_accumulation_steps=16,
    max_completion_length=4096,
    report_to="none",
    # The curriculum is the order of the rows.
    shuffle_dataset=False,
)
recipe, config = parser.parse_args_and_config()

rows = finestep.generate(
    "chain",
    count=recipe.chains,
    split="train",
    min_steps=recipe.shortest,
    max_steps=recipe.longest,
    curriculum="length",
    format="chat",
)
log = Path(config.output_dir, "verdicts.jsonl")
rewards = [
    finestep.make_reward(thinking=recipe.thinking, log=log),
    finestep.make_reward(thinking=recipe.thinking, score="steps"),
]
trainer = GRPOTrainer(recipe.model, reward_funcs=rewards, args=config, train_dataset=Dataset.from_list(rows))
trainer.train()
trainer.save_model()
print(f"To see where it fails: finestep report {log} -o report.html")
