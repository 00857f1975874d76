"""Registers each kind and its curriculum with Reasoning Gym, as `finestep_sudoku` and so on."""

import copy
import dataclasses
from typing import Any, ClassVar

from reasoning_gym.coaching import BaseCurriculum, RangeAttributeDefinition, ScalarAttributeDefinition
from reasoning_gym.factory import ProceduralDataset, register_dataset

from finestep._client import default_client
from finestep._rewards import score_or_raise
from finestep._wire import Row

#: Items are fetched as shards of this many, so that any index of a huge data set is near at hand.
_SHARD_ROWS = 256
_DIFFICULTY = ScalarAttributeDefinition(name="difficulty", field_name="difficulty", levels=[1, 2, 3, 4, 5])
_STEPS = RangeAttributeDefinition(
    name="steps", lower_field_name="min_steps", upper_field_name="max_steps", levels=[5, 10, 15, 20, 30]
)


@dataclasses.dataclass
class Config:
    seed: int | None = None
    size: int = 500
    task: str = "solve"
    difficulty: int = 3
    split: str | None = None
    #: Any other option of `generate` or `label`, such as a Sudoku's own `size`.
    options: dict[str, Any] = dataclasses.field(default_factory=dict)


@dataclasses.dataclass
class ChainConfig(Config):
    min_steps: int = 5
    max_steps: int = 10


class _Dataset(ProceduralDataset):
    kind: ClassVar[str]

    def __init__(self, config: Config) -> None:
        super().__init__(config=config, seed=config.seed, size=config.size)
        self._fetched: tuple[Row | None, list[Row]] = (None, [])

    def __getitem__(self, idx: int) -> Row:
        shard, place = divmod(idx, _SHARD_ROWS)
        # An experiment changes the configuration of a data set that is in use.
        settings = dataclasses.asdict(self.config)
        request = settings.pop("options")
        del settings["size"]
        request |= settings | {"seed": str(self.seed), "shard": f"{shard}/{shard + 1}"}
        fetched, items = self._fetched
        if fetched != request:
            make = (
                default_client.label
                if self.config.task in ("check", "transition")
                else default_client.generate
            )
            items = make(self.kind, count=(shard + 1) * _SHARD_ROWS, format="reasoning-gym", **request)
            self._fetched = (request, items)
        item = copy.deepcopy(items[place])
        # A mix of data sets finds an item's scorer by this name.
        item["metadata"] |= {"source_dataset": f"finestep_{self.kind}", "source_index": idx}
        return item

    def score_answer(self, answer: str | None, entry: Row) -> float:
        rollout = {"ground_truth": entry["metadata"]["ground_truth"], "completion": answer or ""}
        return score_or_raise(default_client.verify(rollout))


class _Curriculum(BaseCurriculum):
    config_class: ClassVar[type[Config]] = Config
    rising: ClassVar[tuple[Any, ...]] = (_DIFFICULTY,)

    def __init__(self) -> None:
        super().__init__(type(self).__name__, self.config_class)
        self._define_attributes(*self.rising)


class _ChainCurriculum(_Curriculum):
    config_class = ChainConfig
    rising = (_DIFFICULTY, _STEPS)


class SudokuDataset(_Dataset):
    kind = "sudoku"


class ColoringDataset(_Dataset):
    kind = "coloring"


class Game24Dataset(_Dataset):
    kind = "game24"


class GridDataset(_Dataset):
    kind = "grid"


class ChainDataset(_Dataset):
    kind = "chain"


for _dataset in (SudokuDataset, ColoringDataset, Game24Dataset, GridDataset):
    register_dataset(f"finestep_{_dataset.kind}", _dataset, Config, _Curriculum)
register_dataset("finestep_chain", ChainDataset, ChainConfig, _ChainCurriculum)
