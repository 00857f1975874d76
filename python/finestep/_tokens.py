"""The text of sampled token ids, and where each token lies in it.

Encoding the text again may give other tokens, so the ids are decoded one by one. `tokenizers.DecodeStream`
does not serve: it holds back a run of broken bytes, in quadratic time, and gives its tokens no places.
"""

import codecs
import functools
import re
from collections.abc import Callable, Iterable
from typing import Any

#: What a tokenizer decodes a part of a character to.
REPLACEMENT = "\ufffd"

_PRINTABLE = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
#: Byte-level BPE names a printable byte by its own character, and numbers the others from U+0100.
BYTE_OF = {chr(byte): byte for byte in _PRINTABLE} | {
    chr(0x100 + place): byte for place, byte in enumerate(sorted(set(range(0x100)) - set(_PRINTABLE)))
}


def _raw_bytes(name: str) -> bytes | None:
    """The bytes that a token's name stands for, under SentencePiece's byte fallback or byte-level BPE."""
    if re.fullmatch("<0x[0-9A-Fa-f]{2}>", name):
        return bytes.fromhex(name[3:5])
    return bytes(BYTE_OF[letter] for letter in name) if set(name) <= BYTE_OF.keys() else None


def _width(raw: bytes) -> int:
    return len(raw.decode(errors="replace"))


def _decoder(tokenizer: Any) -> Callable[[list[int]], str]:
    if hasattr(tokenizer, "backend_tokenizer"):
        # The same text as below, several times faster.
        return functools.partial(tokenizer.backend_tokenizer.decode, skip_special_tokens=False)
    return functools.partial(tokenizer.decode, skip_special_tokens=False, clean_up_tokenization_spaces=False)


def decode_with_offsets(tokenizer: Any, ids: Iterable[int]) -> tuple[str, list[tuple[int, int]]]:
    """The text of `ids` under a tokenizer of `transformers`, and each token's (start, end) in code points.

    Special tokens stay in the text. Tokens that share a character all cover it.
    """
    decode = _decoder(tokenizer)

    @functools.cache
    def alone(token: int) -> str:
        return decode([token])

    @functools.cache
    def bytes_after(previous: int | None, token: int) -> bytes:
        """Whether a token brings a space may depend on the one before it."""
        if REPLACEMENT in alone(token) and (raw := _raw_bytes(tokenizer.convert_ids_to_tokens(token))):
            return raw
        if previous is None:
            return alone(token).encode()
        # A broken or unknown token would garble this one, or make it look like the first.
        context = previous if alone(previous) and REPLACEMENT not in alone(previous) else token
        return decode([context, token])[len(alone(context)) :].encode()

    utf8 = codecs.getincrementaldecoder("utf-8")("replace")
    pieces: list[str] = []
    offsets: list[tuple[int, int]] = []
    length, end, previous, unfinished = 0, 0, None, b""
    for token in map(int, ids):
        raw = bytes_after(previous, token)
        continues = bool(unfinished and raw) and _width(unfinished + raw[:1]) == _width(unfinished)
        start = end - continues
        pieces.append(utf8.decode(raw))
        length += len(pieces[-1])
        previous, unfinished = token, utf8.getstate()[0]
        end = length + _width(unfinished)
        offsets.append((start, end))
    return "".join(pieces) + utf8.decode(b"", final=True), offsets
