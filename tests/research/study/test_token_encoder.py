from pathlib import Path

import pytest
from huggingface_hub import hf_hub_download

from maintlex import InputError
from maintlex.research.study.lstm import TokenEncoder


def test_weights_without_a_tokenizer_are_refused_or_completed(tmp_path, monkeypatch):
    """An interrupted download leaves these two files."""
    name = "sentence-transformers/all-MiniLM-L6-v2"
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    hf_hub_download(name, "config.json")
    folder = Path(hf_hub_download(name, "model.safetensors")).parent
    assert folder.is_relative_to(tmp_path)
    with pytest.raises(InputError, match="tokenizer files are missing"):
        TokenEncoder(str(folder))
    vectors = TokenEncoder(name).embed(["hose", "pump"])
    assert not vectors["hose"].equal(vectors["pump"])
