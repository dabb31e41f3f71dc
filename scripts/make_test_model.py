"""Download SmolLM2 and write it as the GGUF file that test/test_local_model.py serves with llama.cpp.

    pip install gguf huggingface_hub
    python scripts/make_test_model.py model.gguf

llama.cpp's own converter needs torch. This one knows a single architecture, and needs only numpy.
"""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import snapshot_download

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
QUANTISED = gguf.GGMLQuantizationType.Q8_0


def weights(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    """The tensors of a safetensors file. Its own library cannot give bfloat16 to numpy."""
    content = np.memmap(path, mode="r")
    body = 8 + int.from_bytes(content[:8], "little")
    index = json.loads(content[8:body].tobytes())
    index.pop("__metadata__", None)
    for name, entry in index.items():
        if entry["dtype"] != "BF16":
            raise SystemExit(f"{name} is {entry['dtype']}, and only BF16 is read.")
        start, end = entry["data_offsets"]
        values = gguf.dequantize(
            np.asarray(content[body + start : body + end]), gguf.GGMLQuantizationType.BF16
        )
        yield name, values.reshape(entry["shape"])


def interleaved(rows: np.ndarray, head_size: int) -> np.ndarray:
    """Transformers rotates each row of a head with the one half a head on, and llama.cpp with the next."""
    within = np.arange(head_size).reshape(2, -1).T.ravel()
    return rows[(np.arange(0, len(rows), head_size)[:, None] + within).ravel()]


def describe(writer: gguf.GGUFWriter, config: dict) -> None:
    for add, key in (
        (writer.add_block_count, "num_hidden_layers"),
        (writer.add_context_length, "max_position_embeddings"),
        (writer.add_embedding_length, "hidden_size"),
        (writer.add_feed_forward_length, "intermediate_size"),
        (writer.add_head_count, "num_attention_heads"),
        (writer.add_head_count_kv, "num_key_value_heads"),
        (writer.add_layer_norm_rms_eps, "rms_norm_eps"),
        (writer.add_rope_freq_base, "rope_theta"),
    ):
        add(config[key])


def add_tokenizer(writer: gguf.GGUFWriter, folder: Path) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    numbers = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    tokens = sorted(numbers, key=numbers.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType["CONTROL" if each in special else "NORMAL"] for each in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)


def convert(folder: Path, target: Path) -> None:
    config = json.loads((folder / "config.json").read_bytes())
    writer = gguf.GGUFWriter(target, "llama")
    describe(writer, config)
    add_tokenizer(writer, folder)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, values in weights(folder / "model.safetensors"):
        if re.search(r"\.[qk]_proj\.", name):
            values = interleaved(values, config["hidden_size"] // config["num_attention_heads"])
        theirs = names.get_name(name, try_suffixes=(".weight",))
        if values.ndim == 1:
            writer.add_tensor(theirs, values)
        else:
            writer.add_tensor(theirs, gguf.quantize(values, QUANTISED), raw_dtype=QUANTISED)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("target", type=Path, help="the .gguf file to write")
    target = parser.parse_args().target
    files = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]
    convert(Path(snapshot_download(MODEL, allow_patterns=files)), target)


if __name__ == "__main__":
    main()
