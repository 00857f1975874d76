"""TRL's GRPOTrainer, with credit for each step and a curriculum that follows the rewards."""

import copy
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

import torch
from accelerate.utils import gather_object
from datasets import IterableDataset
from trl import GRPOTrainer

from finestep._advantages import CREDIT_WEIGHT, checked_weight, weigh_credit
from finestep._credit import credit_batch
from finestep._curriculum import Curriculum
from finestep._errors import FinestepError
from finestep._rewards import Reward, is_missing, reward
from finestep._tokens import decode_with_offsets
from finestep._wire import Row

__all__ = ["StepGRPOTrainer"]

#: The curriculum's entry in a checkpoint's `trainer_state.json`.
CURRICULUM = "finestep.Curriculum"


def _blanks() -> Iterator[Row]:
    return itertools.repeat({"prompt": ""})


class StepGRPOTrainer(GRPOTrainer):
    """Each token's advantage is the outcome's plus `credit_weight` times its credit.

    The other arguments are GRPOTrainer's. `reward_funcs` defaults to `finestep.reward`, and `train_dataset`
    may be a `finestep.Curriculum`.
    """

    def __init__(
        self,
        model: Any,
        reward_funcs: Any = None,
        args: Any = None,
        train_dataset: Any = None,
        *others: Any,
        credit_weight: float = CREDIT_WEIGHT,
        **options: Any,
    ) -> None:
        self.credit_weight = checked_weight(credit_weight)
        self.curriculum = train_dataset if isinstance(train_dataset, Curriculum) else None
        if self.curriculum is not None:
            if args is None or args.max_steps <= 0:
                raise FinestepError("bad_option", "max_steps: a curriculum has no end, so set this in `args`")
            # A data loader reads ahead, and reads everything again to resume. So it gets blanks, and real
            # rows are drawn when replies are due.
            train_dataset = IterableDataset.from_generator(_blanks)
        rewards = reward if reward_funcs is None else reward_funcs
        super().__init__(model, rewards, args, train_dataset, *others, **options)
        own = [function for function in self.reward_funcs if isinstance(function, Reward)]
        #: What tells a right reply. Credit is given with its options and its client.
        self._judge = next((function for function in own if function.score == "answer"), None) or (
            Reward("answer", own[0].options, None, own[0].client) if own else reward
        )
        self._followed_state = None

    def compute_loss(self, model: Any, inputs: Row, *others: Any, **options: Any) -> Any:
        # TRL trims each batch's padding, but only in the tensors that it knows.
        credit = inputs["weighted_credit"][:, : inputs["completion_ids"].size(1)]
        advantages = inputs["advantages"].unsqueeze(1) + credit
        return super().compute_loss(model, {**inputs, "advantages": advantages}, *others, **options)

    # No public hook sees both a batch's rows and its tokens, so these two methods of TRL's are extended.

    def _generate_and_score_completions(self, inputs: list[Row]) -> Row:
        if self.curriculum is not None and self.model.training:
            inputs = self._draw(self.curriculum, len(inputs))
        batch: Row = super()._generate_and_score_completions(inputs)
        is_trained = (batch["completion_mask"] * batch.get("tool_mask", 1)).bool()
        outcome = batch["advantages"].unsqueeze(1) * is_trained
        credit = self._credit(inputs, batch["completion_ids"], is_trained)
        batch["weighted_credit"] = weigh_credit(credit, outcome, self.credit_weight)
        self._log_credit(credit, batch["weighted_credit"], outcome)
        return batch

    def _calculate_rewards(
        self,
        inputs: list[Row],
        prompts: list[Any],
        completions: list[Any],
        completion_ids_list: list[list[int]],
    ) -> Any:
        endings = [self._finish_reason(ids) for ids in completion_ids_list]
        told = [{**row, "finish_reasons": ending} for row, ending in zip(inputs, endings, strict=True)]
        rewards = super()._calculate_rewards(told, prompts, completions, completion_ids_list)
        if self.curriculum is not None and self.model.training:
            truths = [row["ground_truth"] for row in inputs]
            if self._judge in self.reward_funcs:
                paid = rewards[:, self.reward_funcs.index(self._judge)].tolist()
            else:
                paid = gather_object(
                    self._judge(prompts, completions, ground_truth=truths, finish_reasons=endings)
                )
            self._tell(self.curriculum, gather_object(truths), paid)
        return rewards

    def _finish_reason(self, ids: Sequence[int]) -> str:
        if len(ids) > 0 and ids[-1] in (*self.eos_token_ids, self._tokenizer.pad_token_id):
            return "stop"
        has_own_stops = {"stop", "stop_strings", "stop_token_ids"} & set(self.args.generation_kwargs or ())
        return "stop" if has_own_stops and len(ids) < (self.max_completion_length or math.inf) else "length"

    def _credit(self, rows: list[Row], completion_ids: Any, is_trained: Any) -> Any:
        """The credit of each token. Only the model's own are read, or a tool would take its steps."""
        is_end = torch.isin(completion_ids, completion_ids.new_tensor(self.eos_token_ids))
        is_read = (is_trained & ~is_end).tolist()
        ids = completion_ids.tolist()
        places = [place for place, row in enumerate(rows) if not is_missing(row.get("ground_truth"))]
        rollouts, offsets = [], []
        for place in places:
            text, spans = self._read(ids[place], is_read[place])
            ending = self._finish_reason(completion_ids[place][is_trained[place]].tolist())
            rollouts.append(
                {"ground_truth": rows[place]["ground_truth"], "completion": text, "finish_reason": ending}
            )
            offsets.append(spans)
        credit = torch.zeros(completion_ids.shape)
        values = credit_batch(rollouts, offsets, self._judge.client, **self._judge.options)
        for place, tokens in zip(places, values, strict=True):
            credit[place] = torch.tensor(tokens)
        return credit.to(completion_ids.device)

    def _read(self, ids: list[int], is_read: list[bool]) -> tuple[str, list[tuple[int, int]]]:
        """The model's turns, joined by blank lines, and each token's span. Other tokens get empty ones."""
        text, spans = "", list[tuple[int, int]]()
        for is_turn, run in itertools.groupby(zip(ids, is_read, strict=True), lambda pair: pair[1]):
            tokens = [token for token, _ in run]
            if is_turn:
                text += "\n\n" if text else ""
                turn, offsets = decode_with_offsets(self._tokenizer, tokens)
                spans += [(len(text) + start, len(text) + end) for start, end in offsets]
                text += turn
            else:
                spans += [(0, 0)] * len(tokens)
        return text, spans

    def _log(self, name: str, value: float) -> None:
        self._metrics["train" if self.model.training else "eval"][name].append(value)

    def _log_credit(self, credit: Any, weighted: Any, outcome: Any) -> None:
        sums = torch.stack([credit.clamp(min=0), credit.clamp(max=0), weighted.abs(), outcome.abs()], 2).sum(
            1
        )
        positive, negative, from_credit, from_outcome = self.accelerator.gather(sums).mean(0).tolist()
        self._log("credit/positive", positive)
        self._log("credit/negative", negative)
        self._log("credit/share", from_credit and from_credit / (from_credit + from_outcome))

    def _draw(self, curriculum: Curriculum, count: int) -> list[Row]:
        """Every rank draws the whole batch, and keeps its own `count` replies' rows."""
        # Each call of `train` has a new state, which is the checkpoint's if it resumes.
        if self._followed_state is not self.state and CURRICULUM in self.state.stateful_callbacks:
            curriculum.load_state_dict(self.state.stateful_callbacks[CURRICULUM])
        self._followed_state = self.state
        drawn = list(
            itertools.islice(curriculum, count * self.accelerator.num_processes // self.num_generations)
        )
        first = count * self.accelerator.process_index
        return [copy.deepcopy(drawn[place // self.num_generations]) for place in range(first, first + count)]

    def _tell(self, curriculum: Curriculum, truths: list[Any], paid: list[float | None]) -> None:
        curriculum.update([{"ground_truth": truth} for truth in truths], paid)
        self.state.stateful_callbacks[CURRICULUM] = curriculum.state_dict()
        for kind, level in curriculum.levels.items():
            self._log(f"curriculum/{kind}", level)
