"""Offsets of sampled ids, against what real tokenizers say of their own."""

import functools
import random

import pytest
from tokenizers import Tokenizer, decoders, models
from transformers import AutoTokenizer, PreTrainedTokenizerFast

from finestep._tokens import decode_with_offsets

BYTE_LEVEL = ["openai-community/gpt2", "HuggingFaceTB/SmolLM2-135M-Instruct"]
TEXT = "Try 8 ÷ 3 ≈ 2.67 , so 🙂🧩 数独 é\n\n  4 * 6 = 24 . \ufffd done"


@functools.cache
def load(name):
    if name == "characters":
        vocabulary, decoder = sorted(set(TEXT)), decoders.Fuse()
    elif name == "byte fallback":
        vocabulary = ["▁", "▁so", "4", "=", "\ufffd", *(f"<0x{byte:02X}>" for byte in range(256))]
        steps = [decoders.Replace("▁", " "), decoders.ByteFallback(), decoders.Fuse()]
        decoder = decoders.Sequence([*steps, decoders.Strip(" ", 1, 0)])
    else:
        return AutoTokenizer.from_pretrained(name)
    backend = Tokenizer(models.BPE({token: n for n, token in enumerate(vocabulary)}, [], byte_fallback=True))
    backend.decoder = decoder
    return PreTrainedTokenizerFast(tokenizer_object=backend)


def plain(tokenizer, ids):
    return tokenizer.decode(ids, clean_up_tokenization_spaces=False)


@pytest.mark.parametrize("name", [*BYTE_LEVEL, "byte fallback", "characters"])
def test_offsets_are_those_of_encoding(name):
    encoded = load(name)(TEXT, add_special_tokens=False, return_offsets_mapping=True)
    assert decode_with_offsets(load(name), encoded.input_ids) == (TEXT, encoded.offset_mapping)
    assert name == "characters" or len(set(encoded.offset_mapping)) < len(encoded.input_ids)


@pytest.mark.parametrize("name", [*BYTE_LEVEL, "google-t5/t5-small", "characters"])
def test_any_ids_end_where_their_prefix_ends(name):
    """Random ids hold broken characters, special tokens, and splits that encoding never gives."""
    tokenizer, rng = load(name), random.Random(1)
    pools = [range(len(tokenizer)), range(min(300, len(tokenizer))), tokenizer.encode(TEXT)]
    for _ in range(200):
        ids = [rng.choice(rng.choice(pools)) for _ in range(20)]
        text, offsets = decode_with_offsets(tokenizer, ids)
        assert text == plain(tokenizer, ids)
        ends = [len(plain(tokenizer, ids[:count])) for count in range(len(ids) + 1)]
        assert [end for _, end in offsets] == ends[1:]
        for (start, _), before in zip(offsets, ends, strict=False):
            assert start == before or (start == before - 1 and not text[start].isascii())


def test_sentencepiece_spaces_belong_to_the_next_token():
    tokenizer = load("byte fallback")
    names = ["▁so", "▁", "4", "<0xC3>", "<0xB7>", "▁so", "<0xE2>", "=", "\ufffd", "<0xF0>", "<0x9F>"]
    text, offsets = decode_with_offsets(tokenizer, tokenizer.convert_tokens_to_ids(names))
    assert text == "so 4÷ so\ufffd=\ufffd\ufffd"
    assert [text[start:end] for start, end in offsets] == ["so", *" 4÷÷", " so", *"\ufffd=\ufffd\ufffd\ufffd"]


def test_special_tokens_stay_and_unknown_ids_are_empty():
    tokenizer = load(BYTE_LEVEL[1])
    ids = [*tokenizer.encode("a"), len(tokenizer) + 5, *tokenizer.encode("<|im_end|>")]
    assert decode_with_offsets(tokenizer, ids) == ("a<|im_end|>", [(0, 1), (1, 1), (1, 11)])
    assert decode_with_offsets(tokenizer, []) == ("", [])


def test_a_tokenizer_without_a_backend_decodes_two_ids_at_most():
    tokenizer, longest = load(BYTE_LEVEL[0]), []

    class Plain:
        convert_ids_to_tokens = tokenizer.convert_ids_to_tokens

        def decode(self, ids, **options):
            longest.append(len(ids))
            return tokenizer.decode(ids, **options)

    ids = tokenizer.encode(TEXT) + tokenizer.encode("🧩")[-1:] * 5000
    assert decode_with_offsets(Plain(), ids)[0] == TEXT + "\ufffd" * 5000
    assert max(longest) == 2
