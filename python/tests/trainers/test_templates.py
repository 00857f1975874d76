"""The default rewards inside TRL's own trainer, under its chat templates for models that reason."""

import json
from pathlib import Path

import pytest
import trl
from datasets import Dataset
from support import HAND, RIGHT, WRONG
from transformers import AutoModelForCausalLM, AutoTokenizer, LlamaConfig
from trl import GRPOConfig, GRPOTrainer
from trl.chat_template_utils import add_response_schema

import finestep

FINAL = "<|end|><|start|>assistant<|channel|>final<|message|>"
HARMONY = ["<|start|>", "<|end|>", "<|channel|>", "<|message|>", "<|call|>"]
#: What the model writes before and after its reasoning, its end token, and its other special tokens.
MODELS = {
    "deepseek_r1_distill": ("", "\n</think>\n\n", "<｜end▁of▁sentence｜>", ["<｜User｜>", "<｜Assistant｜>"]),  # noqa: RUF001
    "qwen3_5_think": ("", "\n</think>\n\n", "<|im_end|>", ["<|im_start|>"]),
    "gptoss": ("<|channel|>analysis<|message|>", FINAL, "<|return|>", HARMONY),
}
QUESTIONS = [
    ({**HAND, "task": "solve"}, RIGHT, WRONG),
    ({**HAND, "task": "check"}, "Answer: (A)", "Answer: (B)"),
]
LIMIT = 60


@pytest.mark.parametrize("is_parsed", [False, True])
@pytest.mark.parametrize(("row", "right", "wrong"), QUESTIONS)
@pytest.mark.parametrize("template", MODELS)
def test_a_cut_reply_earns_0_and_a_whole_one_1(tmp_path, template, row, right, wrong, is_parsed):
    opener, closer, end, special = MODELS[template]
    tokenizer = AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct")
    tokenizer.add_special_tokens({"eos_token": end, "additional_special_tokens": special})
    tokenizer.add_tokens(["<think>", "</think>"])
    tokenizer.chat_template = (Path(trl.__file__).parent / "chat_templates" / f"{template}.jinja").read_text()
    if is_parsed:
        try:
            add_response_schema(tokenizer)
        except ValueError:
            assert template == "deepseek_r1_distill", "TRL can parse the others"

    def encode(text):
        return tokenizer.encode(text, add_special_tokens=False)

    def cut(start, ending):
        """Exactly as long as the limit, so that it stops right after a draft that is right."""
        padding = encode(" so") * (LIMIT - len(encode(start)) - len(encode(ending)))
        return encode(start) + padding + encode(ending)

    replies = [
        encode(f"{opener}Maybe {wrong}. No.{closer}{right}{end}"),
        encode(f"{opener}Maybe {right}. No.{closer}{wrong}{end}"),
        cut(f"{opener}Well", f".\n{right}"),
        cut(f"{opener}Well", f".{closer}{right}"),
    ]

    def rollout(prompts, trainer):
        asked = tokenizer.apply_chat_template(prompts[0], add_generation_prompt=True, return_dict=False)
        logprobs = [[0.0] * len(reply) for reply in replies]
        return {"prompt_ids": [asked] * len(replies), "completion_ids": replies, "logprobs": logprobs}

    paid = []

    def recorded(**given):
        paid.extend(
            reward(**given) for reward in (finestep.reward, finestep.step_reward, finestep.format_reward)
        )
        return paid[0]

    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    model = AutoModelForCausalLM.from_config(LlamaConfig(vocab_size=len(tokenizer), **sizes))
    batch = {"num_generations": 4, "per_device_train_batch_size": 4, "max_completion_length": LIMIT}
    config = GRPOConfig(tmp_path, use_cpu=True, bf16=False, max_steps=1, report_to="none", **batch)
    data = [{"prompt": [{"role": "user", "content": finestep.prompt(row)}], "ground_truth": json.dumps(row)}]
    GRPOTrainer(
        model, recorded, config, Dataset.from_list(data), processing_class=tokenizer, rollout_func=rollout
    ).train()
    assert paid == [[1, 0, 0, 0], [1, 0, 0, 0], [1, 1, 0, 0]]
