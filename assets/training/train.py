"""Trains a small XLNet and writes a Hugging Face folder. Run it again to go on after a stop."""

import argparse
import json
import random
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import chinese
import english
import torch
from batches import BATCH_TOKENS, Batch, pack, training_texts, under_random_order
from corpus import Corpus, save_tokenizer
from network import FARTHEST, HEAD_WIDTH, HEADS, INNER, LAYERS, NORM_EPSILON, WIDTH, Network
from optimizer import Optimizer
from safetensors.torch import save_file

BATCHES_PER_STEP = 6
SAMPLED_PIECES = 2048
WARM_UP_EPOCHS, STEADY_EPOCHS = 0.05, 3  # After these, the learning rate falls evenly to zero.
SAMPLED_SHARE = 0.96  # This much of training uses the cheaper, sampled softmax.
STEPS_BETWEEN_SAVES = 200


@dataclass
class Run:
    """All that a stopped run needs in order to go on exactly as it would have."""

    file: Path
    network: Network
    optimizer: Optimizer
    epoch: int = 0
    batch: int = 0

    def save(self) -> None:
        state = {
            "network": self.network.state_dict(),
            "optimizer": self.optimizer.state_dict(),
            "random": torch.get_rng_state(),
            "place": (self.epoch, self.batch),
        }
        self.file.parent.mkdir(parents=True, exist_ok=True)
        torch.save(state, self.file.with_suffix(".part"))
        self.file.with_suffix(".part").replace(self.file)

    def resume(self) -> None:
        state = torch.load(self.file)
        self.network.load_state_dict(state["network"])
        self.optimizer.load_state_dict(state["optimizer"])
        torch.set_rng_state(state["random"])
        self.epoch, self.batch = state["place"]


def mean_loss(network: Network, batches: list[Batch]) -> float:
    with torch.no_grad(), torch.compiler.set_stance("force_eager"):
        total = sum(float(network(batch)) for batch in batches)
    return total / sum(int(batch.is_target.sum()) for batch in batches)


def write_model(network: Network, corpus: Corpus, folder: Path) -> None:
    config = {
        "architectures": ["XLNetLMHeadModel"],
        "model_type": "xlnet",
        "vocab_size": len(network.bias),
        "n_layer": LAYERS,
        "d_model": WIDTH,
        "n_head": HEADS,
        "d_head": HEAD_WIDTH,
        "d_inner": INNER,
        "ff_activation": "gelu",
        "layer_norm_eps": NORM_EPSILON,
        "attn_type": "bi",
        "clamp_len": FARTHEST,
        "dropout": 0.0,
        "dtype": "float32",
        "permlens_split_unknown": True,
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.json").write_text(json.dumps(config, indent=2) + "\n")
    save_tokenizer(corpus.tokenizer, folder)
    save_file(network.checkpoint(), folder / "model.safetensors", {"format": "pt"})


def steps(run: Run, corpus: Corpus, epochs: int, seed: int) -> Iterator[tuple[float, list[Batch]]]:
    """Each step's batches, with the number of epochs that are done. `run` keeps the place."""
    while run.epoch < epochs:
        rng = random.Random(f"masks {seed} {run.epoch}")
        batches = pack(list(training_texts(corpus.sentences_of_epoch(run.epoch), rng)), rng)
        while run.batch + BATCHES_PER_STEP <= len(batches):
            start, run.batch = run.batch, run.batch + BATCHES_PER_STEP
            yield run.epoch + start / len(batches), batches[start : run.batch]
        run.epoch, run.batch = run.epoch + 1, 0


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    data = parser.add_mutually_exclusive_group(required=True)
    data.add_argument("--english", type=Path, help="a folder of .tsv.xz and .txt.xz files")
    data.add_argument("--chinese", type=Path, help="Tatoeba's cmn_sentences.tsv")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--state", type=Path, default=Path("build-training/state.pt"))
    parser.add_argument("--epochs", type=int)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--bfloat16", action="store_true", help="quicker where the CPU has it")
    parser.add_argument("--seed", type=int, default=1)
    return parser.parse_args()


def main() -> None:
    options = read_options()
    torch.manual_seed(options.seed)
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    if options.chinese:
        corpus = chinese.load(options.chinese, options.seed)
    else:
        corpus = english.load(options.english, options.wordnet, options.seed)
    rng = random.Random(options.seed)
    held_out = {
        name: pack([under_random_order(ids, rng) for ids in sentences], rng)
        for name, sentences in corpus.held_out.items()
    }
    first_epoch = torch.tensor([each for ids in corpus.sentences_of_epoch(0) for each in ids])
    counts = first_epoch.bincount(minlength=corpus.tokenizer.get_vocab_size()) + 1.0
    print(f"{len(first_epoch)} tokens in an epoch", flush=True)

    network = Network((counts / counts.sum()).log())
    network.summed_loss = torch.compile(network.summed_loss, dynamic=False)  # type: ignore[method-assign]
    run = Run(options.state, network, Optimizer(network))
    if run.file.exists():
        run.resume()
    started = time.monotonic()
    epochs = options.epochs or corpus.epochs
    for step, (done, batches) in enumerate(steps(run, corpus, epochs, options.seed), 1):
        network.zero_grad()
        with torch.autocast("cpu", enabled=options.bfloat16, cache_enabled=False):
            # A batch at a time keeps the activations in the processor's cache.
            for batch in batches:
                loss = network(batch, SAMPLED_PIECES if done < SAMPLED_SHARE * epochs else None)
                (loss / (BATCH_TOKENS * BATCHES_PER_STEP)).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            falling = (epochs - done) / max(1, epochs - STEADY_EPOCHS)
            run.optimizer.step(min(done / WARM_UP_EPOCHS + 0.01, 1.0, falling))
        if step % STEPS_BETWEEN_SAVES == 0:
            run.save()
            write_model(network, corpus, options.output)
            losses = (f"{name} {mean_loss(network, each):.3f}" for name, each in held_out.items())
            print(
                f"epoch {done:.2f} after {time.monotonic() - started:.0f} s:", *losses, flush=True
            )
    write_model(network, corpus, options.output)
    run.file.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
