"""Tells which replies a trainer cut off, from their token ids alone."""

from collections.abc import Sequence


def _looks_like_a_limit(length: int) -> bool:
    return length >= 128 and (length % 64 == 0 or length % 100 == 0)


def finish_reasons(completion_ids: Sequence[Sequence[int]] | None, count: int) -> list[str]:
    """`length`, `stop` or `unknown` for each of `count` replies, as `verify` reads them.

    A cut reply is among the longest of its batch, and does not end in the id that ends the shorter ones.
    Where all are equally long, they were cut if they end in different ids or their length looks like a limit.
    """
    if completion_ids is None or len(completion_ids) != count:
        return ["unknown"] * count
    lengths = [len(ids) for ids in completion_ids]
    last_ids = [int(ids[-1]) if len(ids) else None for ids in completion_ids]
    longest = max(lengths, default=0)
    end_ids = {last for last, length in zip(last_ids, lengths, strict=True) if 0 < length < longest}
    if end_ids:
        return ["stop" if last in end_ids or last is None else "length" for last in last_ids]
    is_limit = len(set(last_ids) - {None}) > 1 or _looks_like_a_limit(longest)
    return ["length" if is_limit else "unknown"] * count
