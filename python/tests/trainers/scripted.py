"""A tiny model in TRL's trainers, with replies that a test writes. As a program, it is one rank of a run."""

import json
import os
import sys
import zlib
from pathlib import Path

import torch
from datasets import Dataset
from tokenizers import Tokenizer, decoders, models
from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast, set_seed
from trl import GRPOConfig, GRPOTrainer

import finestep
from finestep.trl import StepGRPOTrainer

END = "\x03"


def make_tokenizer():
    """Each character is a token, so a test can write down which tokens a claim has."""
    backend = Tokenizer(models.BPE({chr(code): code for code in range(128)}, []))
    backend.decoder = decoders.Fuse()
    template = "{{ messages[0].content[-24:] }}"
    return PreTrainedTokenizerFast(
        tokenizer_object=backend, pad_token="\0", eos_token=END, chat_template=template
    )


class Recording(GRPOTrainer):
    """Keeps the advantages that reach TRL's own loss, with the text of their reply."""

    def compute_loss(self, model, inputs, *others, **options):
        for ids, mask, advantages in zip(
            inputs["completion_ids"], inputs["completion_mask"], inputs["advantages"], strict=True
        ):
            length = int(mask.sum())
            self.trained.append(
                (bytes(ids[:length].tolist()).decode(), advantages.expand(len(ids))[:length].tolist())
            )
        return super().compute_loss(model, inputs, *others, **options)


class RecordingStep(StepGRPOTrainer, Recording):
    pass


def make_trainer(folder, data, replies=None, *, kind=RecordingStep, config=None, **options):
    """`replies` gives the texts for a batch of prompts. In a text, what stands between tabs is a tool's."""

    def rollout(prompts, trainer):
        texts = replies(prompts)
        trainer.asked.append(prompts)
        ids = [list(text.replace("\t", "").encode()) for text in texts]
        masks = [[1 - n % 2 for n, part in enumerate(text.split("\t")) for _ in part] for text in texts]
        return {
            "prompt_ids": [[63]] * len(ids),
            "completion_ids": ids,
            "logprobs": [[0.0] * len(reply) for reply in ids],
            **({"env_mask": masks} if "\t" in "".join(texts) else {}),
        }

    set_seed(0)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    model = LlamaForCausalLM(
        LlamaConfig(vocab_size=128, bos_token_id=None, eos_token_id=3, pad_token_id=0, **sizes)
    )
    settings = {
        **{"use_cpu": True, "bf16": False, "gradient_checkpointing": False, "report_to": "none"},
        **{"num_generations": 4, "per_device_train_batch_size": 4, "max_completion_length": 200},
        **{"max_steps": 1, "logging_steps": 1, "save_strategy": "no", "disable_tqdm": True},
        **{"optim": "sgd", "learning_rate": 0.1, "shuffle_dataset": False, **(config or {})},
    }
    trainer = kind(
        model,
        args=GRPOConfig(str(folder), **settings),
        train_dataset=Dataset.from_list(data) if isinstance(data, list) else data,
        processing_class=make_tokenizer(),
        rollout_func=rollout if replies else None,
        **options,
    )
    trainer.trained, trainer.asked = [], []
    return trainer


def is_right(place, problem):
    return place % 4 > zlib.crc32(problem.encode()) % 2


def follow_curriculum(folder, batch, resume=None, **options):
    """Four steps of twelve replies, which depend only on their prompt and their place in the batch."""
    curriculum = finestep.Curriculum("game24", template="{problem}", seed="a")

    def replies(prompts):
        texts = []
        for place, [message] in enumerate(prompts, trainer.accelerator.process_index * len(prompts)):
            right = f"Solution: {finestep.solve(message['content'])['solution']}{END}"
            texts.append(right if is_right(place, message["content"]) else f"{place} + 1 = 0{END}")
        return texts

    config = {"per_device_train_batch_size": batch, "gradient_accumulation_steps": 2, "max_steps": 4}
    config |= {"save_strategy": "steps", "save_steps": 2}
    trainer = make_trainer(folder, curriculum, replies, config=config, **options)
    trainer.train(resume_from_checkpoint=resume)
    return {
        "asked": [[prompt[0]["content"] for prompt in prompts] for prompts in trainer.asked],
        "state": curriculum.state_dict(),
        "parameters": [value for tensor in trainer.model.parameters() for value in tensor.flatten().tolist()],
        "logged": [
            {name: entry[name] for name in entry if name.startswith(("credit/", "curriculum/"))}
            for entry in trainer.state.log_history[:4]
        ],
    }


if __name__ == "__main__":
    # The ranks meet in a file, since torch's own store would listen on every interface.
    folder, rank = Path(sys.argv[1]), os.environ["RANK"]
    torch.distributed.init_process_group("gloo", (folder / "store").as_uri(), world_size=2, rank=int(rank))
    (folder / rank).write_text(json.dumps(follow_curriculum(folder, batch=3)))
    torch.distributed.destroy_process_group()
