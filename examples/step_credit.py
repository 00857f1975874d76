"""Does step credit help? A small transformer learns hands, from the outcome alone and with credit.

It warms up on worked replies, chooses the weight on validation targets, and then compares on test targets
with other seeds. What a stage has found is kept in the output folder, so a second call goes on from there.
"""

import argparse
import json
import random
import re
import statistics
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from tokenizers import Regex, Tokenizer, decoders, models, pre_tokenizers
from transformers import (
    LlamaConfig,
    LlamaForCausalLM,
    PreTrainedTokenizerFast,
    PrinterCallback,
    TrainerCallback,
    get_cosine_schedule_with_warmup,
    set_seed,
)
from trl import GRPOConfig

import finestep
from finestep.trl import StepGRPOTrainer

Row = dict[str, Any]
Curve = list[Row]

WORDS = ["<pad>", "<end>", "Solution: ", " + ", " - ", " * ", " / ", " = ", *"0123456789-/() \n"]
#: A target's remainder by 7 holds it out of all training.
HELD_OUT = {2: "test", 5: "validation"}
WAYS = ("sampled", "greedy")
#: The reported runs count their seeds from 0.
FIRST_PILOT_SEED = 1000
#: These flags change no run that has been kept.
ADDS_RUNS = ("output", "weights", "pilot_seeds", "seeds")


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    flag = parser.add_argument
    flag("--output", type=Path, default=Path("out/step_credit"), help="the folder for all results")
    flag("--numbers", type=int, default=3, help="the numbers in a hand")
    flag("--max-number", type=int, default=20, help="the largest of them")
    flag("--target", default="1..99", help="the range of targets")
    flag("--problems", type=int, default=16000, help="problems of all parts together")
    flag("--layers", type=int, default=3, help="of the model")
    flag("--width", type=int, default=96, help="of the model, a multiple of 16")
    flag("--warm-up-steps", type=int, default=2000, help="of 32 worked replies each")
    flag("--steps", type=int, default=500, help="of each run")
    flag("--prompts", type=int, default=8, help="in each step, with 8 replies to each")
    flag("--learning-rate", type=float, default=1e-4, help="of each run")
    flag("--weights", type=float, nargs="+", default=[2, 8, 32], help="to choose from")
    flag("--pilot-seeds", type=int, default=1, help="runs for each weight, to choose one")
    flag("--seeds", type=int, default=3, help="runs for each side of the comparison")
    flag("--points", type=int, default=4, help="measurements along each run")
    flag("--held-out", type=int, default=2000, help="problems in each measurement")
    return parser.parse_args()


def make_tokenizer() -> Any:
    backend = Tokenizer(models.WordLevel({word: number for number, word in enumerate(WORDS)}))
    backend.pre_tokenizer = pre_tokenizers.Split(Regex("|".join(map(re.escape, WORDS))), "isolated")
    backend.decoder = decoders.Fuse()
    return PreTrainedTokenizerFast(
        tokenizer_object=backend,
        pad_token="<pad>",
        eos_token="<end>",
        chat_template="{{ messages[0].content + '\\n' }}",
    )


def shorten(reply: str) -> str:
    """The moves of a worked reply that stand at its end, and its solution, without the prose."""
    moves: list[str] = []
    for line in reply.splitlines():
        if line.startswith("undo"):
            moves.pop()
        elif " (left: " in line:
            moves.append(line.split(" (left: ")[0])
    return "\n".join([*moves, reply.splitlines()[-1]])


def make_parts(flags: argparse.Namespace) -> dict[str, list[Row]]:
    """No problem is in two parts, and no target of `test` or `validation` is in another part."""
    rows = finestep.generate(
        "game24",
        count=flags.problems,
        numbers=flags.numbers,
        max_number=flags.max_number,
        target=flags.target,
        split="all",
        seed="step credit",
        format="sft",
        template="{problem}",
    )
    parts: dict[str, list[Row]] = {"warm-up": [], "train": [], "validation": [], "test": []}
    for place, (problem, row) in enumerate({row["prompt"][0]["content"]: row for row in rows}.items()):
        target = int(problem.partition(" = ")[2] or 24)
        part = HELD_OUT.get(target % 7, "train" if place % 3 == 0 else "warm-up")
        worked = {"worked": shorten(row["completion"][0]["content"])} if part == "warm-up" else {}
        parts[part].append({"prompt": row["prompt"], "ground_truth": row["ground_truth"], **worked})
    for some in parts.values():
        random.Random(0).shuffle(some)
    return parts


def question(row: Row) -> str:
    return f"{row['prompt'][0]['content']}\n"


def warm_up(flags: argparse.Namespace, tokenizer: Any, rows: list[Row]) -> Any:
    set_seed(0)
    config = LlamaConfig(
        vocab_size=len(WORDS),
        hidden_size=flags.width,
        intermediate_size=2 * flags.width,
        num_hidden_layers=flags.layers,
        num_attention_heads=flags.width // 16,
        bos_token_id=None,
        pad_token_id=tokenizer.pad_token_id,
        eos_token_id=tokenizer.eos_token_id,
    )
    model = LlamaForCausalLM(config)
    optimizer = torch.optim.AdamW(model.parameters(), 3e-3, betas=(0.9, 0.98), weight_decay=0.1, fused=True)
    schedule = get_cosine_schedule_with_warmup(optimizer, 100, flags.warm_up_steps)
    for step in range(flags.warm_up_steps):
        batch = random.choices(rows, k=32)
        texts = [f"{question(row)}{row['worked']}<end>" for row in batch]
        ids = tokenizer(texts, padding=True, return_tensors="pt").input_ids
        line_ends = ids == WORDS.index("\n")
        is_reply = (line_ends.cumsum(1) > line_ends) & (ids != tokenizer.pad_token_id)
        loss = model(ids, labels=ids.where(is_reply, -100), use_cache=False).loss
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        if step % 500 == 0:
            print(f"warm-up step {step}: loss {loss.item():.3f}", flush=True)
    return model


def accuracy(model: Any, tokenizer: Any, rows: list[Row], limit: int, sample: bool) -> float:
    """The share of replies that are paid. It leaves the random numbers of training as they were."""
    paid: list[float | None] = []
    with torch.random.fork_rng():
        torch.manual_seed(0)
        for start in range(0, len(rows), 250):
            batch = rows[start : start + 250]
            asked = tokenizer(
                list(map(question, batch)), padding=True, padding_side="left", return_tensors="pt"
            )
            ids = model.generate(
                **asked.to(model.device), do_sample=sample, max_new_tokens=limit, use_cache=True
            )
            replies = ids[:, asked.input_ids.shape[1] :]
            paid += finestep.reward(
                completions=tokenizer.batch_decode(replies, skip_special_tokens=True),
                ground_truth=[row["ground_truth"] for row in batch],
                finish_reasons=["stop" if tokenizer.eos_token_id in reply else "length" for reply in replies],
            )
    return paid.count(1) / len(rows)


def run(flags: argparse.Namespace, parts: dict[str, list[Row]], part: str, weight: float, seed: int) -> Curve:
    """Trains the warmed-up model once, and measures it on a held-out part along the way."""
    file = flags.output / f"{part}-weight-{weight:g}-seed-{seed}.json"
    if file.exists():
        return list(json.loads(file.read_text()))
    tokenizer = make_tokenizer()
    model = LlamaForCausalLM.from_pretrained(flags.output / "warm")
    limit = 16 * flags.numbers
    marks = {flags.steps * point // flags.points for point in range(flags.points + 1)}
    curve: Curve = []

    class Measure(TrainerCallback):
        def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
            if state.global_step in marks:
                rows = parts[part][: flags.held_out]
                scores = {way: accuracy(model, tokenizer, rows, limit, way == "sampled") for way in WAYS}
                curve.append({"step": state.global_step, **scores})

        on_train_begin = on_step_end

    config = GRPOConfig(
        str(flags.output / "trainer"),
        seed=seed,
        max_steps=flags.steps,
        learning_rate=flags.learning_rate,
        num_generations=8,
        per_device_train_batch_size=8 * flags.prompts,
        max_completion_length=limit,
        use_cpu=not torch.cuda.is_available(),
        bf16=False,
        gradient_checkpointing=False,
        logging_steps=flags.steps,
        save_strategy="no",
        report_to="none",
        disable_tqdm=True,
    )
    trainer = StepGRPOTrainer(
        model,
        args=config,
        train_dataset=Dataset.from_list(parts["train"]),
        processing_class=tokenizer,
        callbacks=[Measure()],
        credit_weight=weight,
    )
    trainer.remove_callback(PrinterCallback)
    trainer.train()
    logged = trainer.state.log_history[0]
    curve[-1]["training"] = {name: logged[name] for name in logged if name.startswith(("credit/", "reward"))}
    print(f"{file.stem}: {curve[-1]}", flush=True)
    file.write_text(json.dumps(curve))
    return curve


def spread(values: list[float]) -> str:
    deviation = f" ± {100 * statistics.stdev(values):.1f}" if len(values) > 1 else ""
    return f"{100 * statistics.mean(values):.1f}{deviation}"


def table(head: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [head, ["---"] * len(head), *rows])


def report(pilots: dict[float, list[Curve]], weight: float, plain: list[Curve], credited: list[Curve]) -> str:
    """Tables in Markdown, of percentages. A spread is the standard deviation over seeds."""

    def at(curves: list[Curve], point: int, way: str) -> list[float]:
        return [curve[point][way] for curve in curves]

    sides = {"Outcome alone": plain, f"With credit, weight {weight:g}": credited}
    choice = [
        [f"{tried:g}", *(spread(at(curves, -1, way)) for way in WAYS)] for tried, curves in pilots.items()
    ]
    along = [
        [str(point["step"]), *(spread(at(curves, place, "sampled")) for curves in sides.values())]
        for place, point in enumerate(plain[0])
    ]
    final = {name: [at(curves, -1, way) for way in WAYS] for name, curves in sides.items()}
    final["Difference"] = [
        [b - a for a, b in zip(at(plain, -1, way), at(credited, -1, way), strict=True)] for way in WAYS
    ]
    ends = [["Start", *(spread(at(plain[:1], 0, way)) for way in WAYS)]] + [
        [name, *(f"{spread(seeds)} ({', '.join(spread([seed]) for seed in seeds)})" for seeds in ways)]
        for name, ways in final.items()
    ]
    return "\n".join(
        [
            table(["Weight, on validation targets", "Sampled", "Greedy"], choice),
            table(["Step, on test targets, sampled", *sides], along),
            table(["At the end, on test targets", "Sampled", "Greedy"], ends),
        ]
    )


def main() -> None:
    flags = parse_flags()
    settings = {name: value for name, value in vars(flags).items() if name not in ADDS_RUNS}
    kept = flags.output / "settings.json"
    if kept.exists() and json.loads(kept.read_text()) != settings:
        raise SystemExit(f"{flags.output} holds results of other flags; choose another --output")
    flags.output.mkdir(parents=True, exist_ok=True)
    kept.write_text(json.dumps(settings))

    parts = make_parts(flags)
    print({name: len(rows) for name, rows in parts.items()}, flush=True)
    if not (flags.output / "warm" / "model.safetensors").exists():
        warm_up(flags, make_tokenizer(), parts["warm-up"]).save_pretrained(flags.output / "warm")

    pilot_seeds = range(FIRST_PILOT_SEED, FIRST_PILOT_SEED + flags.pilot_seeds)
    pilots = {
        tried: [run(flags, parts, "validation", tried, seed) for seed in pilot_seeds]
        for tried in flags.weights
    }
    weight = max(pilots, key=lambda tried: sum(curve[-1]["sampled"] for curve in pilots[tried]))
    plain, credited = (
        [run(flags, parts, "test", side, seed) for seed in range(flags.seeds)] for side in (0, weight)
    )
    text = report(pilots, weight, plain, credited)
    (flags.output / "results.md").write_text(text)
    print(text)


if __name__ == "__main__":
    main()
