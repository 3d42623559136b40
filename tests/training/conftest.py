import json

import pytest

from dispositive.core.case import Decision
from dispositive.demo import CASES
from dispositive.models.info import DEFAULT_MODEL


@pytest.fixture(scope="session")
def tiny_base(tmp_path_factory):
    """A small untrained BERT with the real vocabulary, so that nothing is downloaded."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("base")
    words = (DEFAULT_MODEL / "vocab.txt").read_text(encoding="utf-8").split("\n")[:-1]
    BertTokenizer({word: n for n, word in enumerate(words)}).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(words),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
    )
    BertModel(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def labelled_file(tmp_path_factory, analyzer):
    """Some demo opinions, with the shipped model's answers as their labels."""
    lines = []
    for path in sorted(CASES.iterdir())[:10]:
        case = analyzer.analyze(Decision(path.read_text())).case.as_json()
        best = max(case["sentences"], key=lambda sentence: sentence["salience"])
        for sentence in case["sentences"]:
            sentence["key"] = sentence["salience"] > 0.2
        queries = [{"text": best["text"][:60], "answers": [best["index"]]}]
        lines.append(
            json.dumps(case | {"id": path.stem, "text": path.read_text(), "queries": queries})
        )
    path = tmp_path_factory.mktemp("labels") / "labels.jsonl"
    path.write_text("\n".join(lines))
    return path
