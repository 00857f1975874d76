"""Our files in other people's readers, and theirs in ours."""

import datasets
import pyarrow
import pyarrow.json
import pyarrow.parquet
import pytest
from support import cli, rows_of

SEARCHED = "sudoku coloring game24 grid"
COMMANDS = [
    f"label {SEARCHED} --task check,transition --broken 0.2",
    f"generate {SEARCHED} chain",
    *[f"generate {SEARCHED} chain --format {name}" for name in ("chat", "sft", "verl", "prm")],
    f"generate {SEARCHED} chain --format reasoning-gym",
    f"label {SEARCHED} --format finereason",
]


def without_nulls(value):
    if isinstance(value, dict):
        return {name: without_nulls(item) for name, item in value.items() if item is not None}
    return [without_nulls(item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("command", COMMANDS[:-2])
@pytest.mark.parametrize("name", ["rows.parquet", "rows.jsonl.gz"])
def test_a_mixed_file_loads_whole(tmp_path, command, name):
    path = str(tmp_path / name)
    cli(*command.split(), "-o", path)
    expected = without_nulls(rows_of(cli(*command.split())))
    is_parquet = name.endswith("parquet")
    table = pyarrow.parquet.read_table(path) if is_parquet else pyarrow.json.read_json(path)
    assert without_nulls(table.to_pylist()) == expected
    loaded = datasets.load_dataset("parquet" if is_parquet else "json", data_files=path, cache_dir=tmp_path)
    assert without_nulls(list(loaded["train"])) == expected


@pytest.mark.parametrize("command", COMMANDS[-2:])
def test_layouts_whose_fields_differ_by_kind_load_and_come_back(tmp_path, command):
    path = tmp_path / "rows.parquet"
    cli(*command.split(), "-o", path)
    assert pyarrow.parquet.read_table(path).num_rows == 100
    assert cli("solve", path) == cli("solve", input=cli(*command.split()))


def test_parts_of_verdicts_load_as_one_data_set(tmp_path):
    made = cli("generate", "game24", "--task", "trace", "--format", "sft") + "{}\n"
    made += cli("generate", "chain", "--format", "sft") + cli("label", "sudoku", "--format", "sft")
    cli("verify", "--part-rows", 50, "-o", f"{tmp_path}/out.parquet/", input=made, check=False)
    files = f"{tmp_path}/out.parquet/*.parquet"
    loaded = datasets.load_dataset("parquet", data_files=files, cache_dir=tmp_path / "cache")["train"]
    assert without_nulls(list(loaded)) == without_nulls(rows_of(cli("verify", input=made, check=False)))


@pytest.mark.parametrize("codec", ["none", "snappy", "zstd", "gzip", "lz4", "brotli"])
def test_pyarrow_s_files_are_read(tmp_path, codec):
    table = pyarrow.table(
        {"nums": [[4, 6], [1, 1]] * 500, "target": [24, 3] * 500, "id": range(2**60, 2**60 + 1000)}
    )
    pyarrow.parquet.write_table(table, tmp_path / "hands", compression=codec, row_group_size=300)
    answers = rows_of(cli("check", tmp_path / "hands"))
    assert [(row["id"], row["solvable"]) for row in answers] == [
        (str(2**60 + n), n % 2 == 0) for n in range(1000)
    ]
