"""Times `permlens bench` beside transformers on PyTorch, and on ONNX Runtime, on the same cores.

    scripts/python scripts/compare_speed.py [--scaling | --ranking]

All compute both streams, all attention and all predictions. The base-size model has random
weights, which take as long as trained ones.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import onnxruntime
import torch
import transformers

ROOT = Path(__file__).resolve().parent.parent
ROUNDS = 5  # the programs take turns, so that a busy moment hits them alike


class BothStreams(torch.nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.model = transformers.XLNetLMHeadModel.from_pretrained(folder).eval()

    def forward(
        self, ids: torch.Tensor, mask: torch.Tensor, mapping: torch.Tensor
    ) -> list[torch.Tensor]:
        output = self.model(
            ids, perm_mask=mask, target_mapping=mapping, output_attentions=True, use_mems=False
        )
        return [
            output.logits.log_softmax(-1),
            *(each for pair in output.attentions for each in pair),
        ]


def inputs_for(tokens: int) -> tuple[torch.Tensor, ...]:
    ranks = torch.randperm(tokens)
    return (
        torch.randint(8000, (1, tokens)),
        (ranks[None] >= ranks[:, None]).float()[None],
        torch.eye(tokens)[None],
    )


def median_ms(work: Callable[[], object]) -> float:
    work()
    times: list[float] = []
    while len(times) < 3 or sum(times) < 1.5:
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return 1000 * statistics.median(times)


def ours(folder: Path, tokens: int, *options: str) -> dict[str, Any]:
    command = [
        str(ROOT / "build" / "permlens"),
        "bench",
        "--json",
        "--model",
        str(folder),
        "--tokens",
        str(tokens),
        *options,
    ]
    done = subprocess.run(
        ["/usr/bin/time", "-f", "%M", *command], capture_output=True, text=True, check=True
    )
    return {**json.loads(done.stdout), "peak_mb": int(done.stderr.split()[-1]) * 1.024 / 1000}


def onnx_runner(model: BothStreams, tokens: int, file: Path) -> Callable[[], object]:
    inputs = inputs_for(tokens)
    torch.onnx.export(model, inputs, file, dynamo=False)
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = torch.get_num_threads()
    session = onnxruntime.InferenceSession(file, settings)
    feed = {
        each.name: value.numpy() for each, value in zip(session.get_inputs(), inputs, strict=True)
    }
    return lambda: session.run(None, feed)


def compare(name: str, folder: Path, tokens: int, scratch: Path) -> None:
    model, inputs = BothStreams(folder).eval(), inputs_for(tokens)
    run_onnx = onnx_runner(model, tokens, scratch / "model.onnx")
    rounds = [
        {"torch": median_ms(lambda: model(*inputs)), "onnx": median_ms(run_onnx)}
        | ours(folder, tokens, "--no-drag", "--follow")
        for _ in range(ROUNDS)
    ]
    peer, onnx, full, follow = (
        statistics.median(each[key] for each in rounds)
        for key in ("torch", "onnx", "full_ms", "follow_ms")
    )
    drag = f"{ours(folder, tokens)['drag_ms']:.2f}" if tokens <= 64 else "not run"
    print(
        f"| {name}, {tokens} | {peer:.1f} | {onnx:.1f} | {full:.2f} | {peer / full:.1f}× "
        f"| {onnx / full:.1f}× | {drag} | {follow:.2f} ({peer / follow:.1f}×) |",
        flush=True,
    )


def show_scaling(folder: Path, tokens: int) -> None:
    model, inputs = BothStreams(folder), inputs_for(tokens)
    result = ours(folder, tokens, "--no-drag")
    peer = f"{median_ms(lambda: model(*inputs)):.0f}" if tokens <= 512 else "not run"
    print(f"| {tokens} | {peer} | {result['full_ms']:.0f} | {result['peak_mb']:.0f} |", flush=True)


def rank_with_torch(model: Any, ids: torch.Tensor) -> torch.Tensor:
    """The last token's log p without each head. A batch holds one layer's heads."""
    heads, size = model.config.n_head, ids.shape[1]
    mask = torch.ones(size, size).triu().expand(heads, -1, -1)
    mapping = torch.eye(size)[-1:].expand(heads, -1, -1)
    kept = (1 - torch.eye(heads))[None, :, :, None]  # Vectors are [row, batch, head, width].
    scores = []
    for layer in model.transformer.layer:
        attention = layer.rel_attn
        attention.rel_attn_core = lambda *values, core=attention.rel_attn_core, **named: (
            core(*values, **named) * kept
        )
        output = model(
            ids.expand(heads, -1), perm_mask=mask, target_mapping=mapping, use_mems=False
        )
        scores.append(output.logits[:, 0].log_softmax(-1)[:, ids[0, -1]])
        del attention.rel_attn_core
    return torch.stack(scores)


def compare_ranking(folder: Path, scratch: Path) -> None:
    """Ours is the time that the figure of the ranking takes beyond that of the thumbnails."""
    model, ids = BothStreams(folder).model, torch.randint(8000, (1, 16))
    export = [str(ROOT / "build/permlens"), "export", "--model", str(folder), "--figure", "heads"]
    export += ["--ids", ",".join(map(str, ids[0].tolist())), "--row", "16"]
    export += ["--order", ",".join(map(str, range(1, 17))), "-o", str(scratch / "heads.pdf")]

    def seconds(work: Callable[[], object]) -> float:
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    def turn() -> tuple[float, float, float]:
        with_it, without = (
            seconds(partial(subprocess.check_output, [*export, "--mode", mode]))
            for mode in ("ranking", "thumbnails")
        )
        peer = seconds(partial(rank_with_torch, model, ids))
        return with_it - without, peer, ours(folder, 16, "--no-drag")["full_ms"] / 1000

    own, peer, one = map(statistics.median, zip(*(turn() for _ in range(3)), strict=True))
    print(f"{own:.2f} s, or {own / one:.0f} passes. PyTorch: {peer:.2f} s, {peer / own:.1f}×")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scaling", action="store_true", help="from 16 to 1,024 tokens instead")
    parser.add_argument("--ranking", action="store_true", help="ranking the heads instead")
    options = parser.parse_args()
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    torch.set_grad_enabled(False)
    with tempfile.TemporaryDirectory() as name:
        base = Path(name) / "base"
        config = transformers.XLNetConfig(d_model=768, n_layer=12, n_head=12, d_inner=3072)
        transformers.XLNetLMHeadModel(config).save_pretrained(base)
        if options.ranking:
            compare_ranking(base, Path(name))
            return
        if options.scaling:
            print("| Tokens | PyTorch, ms | Full pass, ms | Peak, MB |")
            for tokens in (16, 64, 256, 512, 1024):
                show_scaling(base, tokens)
            return
        print("| Model, tokens | PyTorch | ONNX | Full pass | ×PyTorch | ×ONNX | Drag | Follow |")
        compare("5 × 128", ROOT / "assets" / "model-en", 16, Path(name))
        for tokens in (16, 64, 256):
            compare("12 × 768", base, tokens, Path(name))
        subprocess.run([ROOT / "build/permlens", "bench", "--limits"], check=True)


if __name__ == "__main__":
    main()
