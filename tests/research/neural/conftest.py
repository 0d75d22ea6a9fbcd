"""Untrained models of the real architectures, small enough to train in seconds."""

import pytest
import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import (
    AutoModelForSeq2SeqLM,
    AutoTokenizer,
    BartConfig,
    ByT5Tokenizer,
    PreTrainedTokenizerFast,
    T5Config,
)


def t5(tokenizer, width, **settings):
    return tokenizer, T5Config(
        vocab_size=len(tokenizer) + 28,  # Real models have spare rows too.
        d_model=width,
        d_ff=2 * width,
        d_kv=width // 4,
        num_heads=4,
        num_layers=1,
        dropout_rate=0.0,
        decoder_start_token_id=0,
        **settings,
    )


def bart():
    trained = ByteLevelBPETokenizer()
    special = {"bos_token": "<s>", "pad_token": "<pad>", "eos_token": "</s>"}
    trained.train_from_iterator(
        ["replace the engine oil « »"] * 2, special_tokens=list(special.values())
    )
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=trained._tokenizer, **special)
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 64}
    return tokenizer, BartConfig(
        vocab_size=len(tokenizer),
        d_model=48,
        dropout=0.0,
        max_position_embeddings=128,
        **{f"{side}_{name}": n for side in ("encoder", "decoder") for name, n in sizes.items()},
    )


@pytest.fixture(scope="session")
def bases(tmp_path_factory):
    designs = {
        "bytes": t5(ByT5Tokenizer(), 64, feed_forward_proj="gated-gelu", tie_word_embeddings=False),
        "sentencepiece": t5(AutoTokenizer.from_pretrained("google-t5/t5-small"), 8),
        "bpe": bart(),
    }
    folders = {}
    for name, (tokenizer, config) in designs.items():
        torch.manual_seed(0)
        folders[name] = str(tmp_path_factory.mktemp(name))
        AutoModelForSeq2SeqLM.from_config(config).save_pretrained(folders[name])
        tokenizer.save_pretrained(folders[name])
    return folders
