"""Step credit in verl. The import registers an agent loop and an advantage estimator, both named `finestep`.

verl takes one number from a reward manager, and gives an estimator only the token rewards. So the agent loop
writes each token's credit there, and on the last token what is left of the reward.
"""

import asyncio
import warnings
from typing import Any

from pydantic import Field
from verl.experimental.agent_loop.agent_loop import AgentLoopOutput, register
from verl.experimental.agent_loop.single_turn_agent_loop import SingleTurnAgentLoop
from verl.trainer.ppo.core_algos import compute_grpo_outcome_advantage, register_adv_est

from finestep._advantages import CREDIT_WEIGHT, checked_weight, weigh_credit
from finestep._credit import credit_batch
from finestep._errors import FinestepError
from finestep._rewards import verify_options
from finestep._tokens import decode_with_offsets
from finestep._wire import Row

__all__: list[str] = []

NAME = "finestep"
#: Small multiples of this add up exactly in float32. Among equal rewards, GRPO would magnify any error.
UNIT = 2**-20


def _weight(algorithm: Any) -> float:
    return checked_weight(algorithm.get("credit_weight", CREDIT_WEIGHT))


def _token_rewards(credit: list[float], reward: float) -> list[float]:
    units = [round(value / UNIT) for value in credit]
    whole = round(reward / UNIT)
    if len(units) > 1:
        units[-2] += units[-1]
    del units[-1]
    # The estimator knows the last token as the last that is not 0, since verl may mask it.
    if any(units) and sum(units) == whole:
        units[0] -= 1
    return [count * UNIT for count in (*units, whole - sum(units))]


class _CreditedOutput(AgentLoopOutput):
    credit: list[float] = Field(exclude=True)

    def as_dict(self) -> Row:
        fields: Row = super().as_dict()
        if "rm_scores" in fields:
            rewards = _token_rewards(self.credit, self.reward_score)
            fields["rm_scores"] = fields["rm_scores"].new_tensor(rewards)
        return fields


@register(NAME)
class StepAgentLoop(SingleTurnAgentLoop):
    """verl's loop for one turn, which also gives the reply's finish reason and its tokens' credit."""

    async def run(self, sampling_params: Row, **columns: Any) -> Any:
        output = await super().run(sampling_params, **columns)
        if not str(columns.get("data_source")).startswith("finestep/"):
            return output
        # verl's reward managers pass the extra fields on in `extra_info`.
        ending = output.extra_fields["finish_reason"] = self._finish_reason(output)
        algorithm = self.config.algorithm
        if algorithm.adv_estimator != NAME or _weight(algorithm) == 0 or not output.response_ids:
            return output
        rollout = {"ground_truth": columns["reward_model"]["ground_truth"], "finish_reason": ending}
        credit = await asyncio.to_thread(self._credit, rollout, output.response_ids)
        return _CreditedOutput(
            credit=credit, **{name: getattr(output, name) for name in output.model_fields_set}
        )

    def _finish_reason(self, output: Any) -> str:
        room = self.response_length
        if self.rollout_config.max_model_len:
            room = min(room, self.rollout_config.max_model_len - len(output.prompt_ids))
        ids = output.response_ids
        return "stop" if len(ids) < room or ids[-1:] == [self.tokenizer.eos_token_id] else "length"

    def _credit(self, rollout: Row, ids: list[int]) -> list[float]:
        text, offsets = decode_with_offsets(self.tokenizer, ids)
        options = verify_options(self.config.reward.custom_reward_function.get("reward_kwargs") or {})
        return credit_batch([{**rollout, "completion": text}], [offsets], **options)[0]


@register_adv_est(NAME)
def estimate_advantages(
    token_level_rewards: Any, response_mask: Any, index: Any, config: Any, **_: Any
) -> tuple[Any, Any]:
    """GRPO's advantage, plus `algorithm.credit_weight` times each token's credit."""
    weight = _weight(config)
    outcome: tuple[Any, Any] = compute_grpo_outcome_advantage(
        token_level_rewards,
        response_mask,
        index,
        norm_adv_by_std_in_grpo=config.get("norm_adv_by_std_in_grpo", True),
    )
    if weight == 0:
        return outcome
    if config.get("use_kl_in_reward"):
        raise FinestepError(
            "bad_option",
            "algorithm.use_kl_in_reward: its penalty would pass for credit; use actor.use_kl_loss",
        )
    so_far = (token_level_rewards != 0).cumsum(dim=1)
    credit = token_level_rewards * (so_far < so_far[:, -1:]) * response_mask
    if not credit.any():
        warnings.warn(
            f"finestep: no reply of this batch has any credit; it needs default_agent_loop={NAME} and use_v1",
            stacklevel=2,
        )
    advantages = outcome[0] + weigh_credit(credit, outcome[0], weight)
    return advantages, advantages
