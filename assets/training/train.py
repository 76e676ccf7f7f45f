"""Trains a bundled XLNet on the permutation objective and writes a Hugging Face folder."""

import argparse
import json
import random
import time
from collections import defaultdict
from pathlib import Path

import tatoeba
import torch
import wordnet
from corpus import CLS_ID, SEP_ID, Corpus, Entry
from network import HEAD_WIDTH, HEADS, INNER, LAYERS, NORM_EPSILON, WIDTH, Group, Network
from safetensors.torch import save_file
from torch import Tensor

GROUP_TOKENS, GROUPS_PER_STEP = 768, 4
PAIR_SHARE = 0.04  # entries shown as "A <sep> B <sep> <cls>", which trains the segment term
SAMPLED_SHARE = 0.9  # of training that uses the cheaper, sampled softmax
MATRIX_RATE, OTHER_RATE = 0.012, 0.005


def make_groups(entries: list[Entry], pair_share: float, rng: random.Random) -> list[Group]:
    """One pass over the entries, each sequence under a fresh random order."""
    by_shape: dict[tuple[int, bool], list[tuple[list[int], list[int]]]] = defaultdict(list)
    for entry in entries:
        if len(entry) > 1 and rng.random() < pair_share:
            first, second, *entry = entry
            ids = [*first, SEP_ID, *second, SEP_ID, CLS_ID]
            segments = [0] * (len(first) + 1) + [1] * (len(second) + 1) + [2]
            by_shape[len(ids), True].append((ids, segments))
        for ids in entry:
            by_shape[len(ids), False].append((ids, []))
    groups = []
    for (length, is_pair), rows in sorted(by_shape.items()):
        rng.shuffle(rows)
        count = max(1, GROUP_TOKENS // length)
        for start in range(0, len(rows), count):
            chunk = rows[start : start + count]
            tokens = torch.tensor([row[0] for row in chunk])
            ranks = torch.rand(tokens.shape).argsort(dim=1)
            pairs = torch.tensor([row[1] for row in chunk]) if is_pair else None
            groups.append(Group(tokens, ranks, pairs))
    rng.shuffle(groups)
    return groups


def orthogonalized(update: Tensor) -> Tensor:
    """Muon's Newton-Schulz iteration. PyTorch's own runs in bfloat16, which is slow on a CPU."""
    is_tall = update.shape[0] > update.shape[1]
    x = (update.T if is_tall else update) / (update.norm() + 1e-7)
    for _ in range(5):
        gram = x @ x.T
        x = 3.4445 * x + (-4.7750 * gram + 2.0315 * gram @ gram) @ x
    return x.T * (update.shape[0] / update.shape[1]) ** 0.5 if is_tall else x


class Optimizer:
    """Muon for the layers' matrices, AdamW for the rest."""

    def __init__(self, network: Network) -> None:
        in_layers = list(network.registered_layers.parameters())
        self.momenta = {p: torch.zeros_like(p) for p in in_layers if p.ndim == 2}
        small = [p for p in in_layers if p.ndim != 2] + [network.mask_emb, network.bias]
        self.adam = torch.optim.AdamW(
            [
                {"params": [network.embedding], "weight_decay": 0.05},
                {"params": small, "weight_decay": 0.0},
            ],
            betas=(0.9, 0.99),
            fused=True,
        )

    def step(self, rate_scale: float) -> None:
        for group in self.adam.param_groups:
            group["lr"] = OTHER_RATE * rate_scale
        self.adam.step()
        rate = MATRIX_RATE * rate_scale
        for weight, momentum in self.momenta.items():
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 0.05)
            update = orthogonalized(weight.grad.lerp(momentum, 0.95))
            weight.data.mul_(1 - rate * 0.03).sub_(update, alpha=rate)


def mean_loss(network: Network, groups: list[Group]) -> float:
    with torch.no_grad():
        total = sum(float(network(group)) for group in groups)
    return total / sum(group.ids.numel() for group in groups)


def save(network: Network, corpus: Corpus, folder: Path) -> None:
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
        "dropout": 0.0,
        "dtype": "float32",
        "permlens_split_unknown": True,
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.json").write_text(json.dumps(config, indent=2) + "\n")
    for name, data in corpus.tokenizer_files.items():
        (folder / name).write_bytes(data)
    save_file(network.checkpoint(), folder / "model.safetensors", {"format": "pt"})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--tatoeba", type=Path, help="cmn_sentences.tsv: train the Chinese model")
    parser.add_argument("--epochs", type=int)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--bfloat16", action="store_true", help="quicker where the CPU has it")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    rng = random.Random(options.seed)

    if options.tatoeba:
        corpus = tatoeba.load(options.tatoeba, options.seed)
    else:
        corpus = wordnet.load(options.wordnet, options.seed)
    epochs = options.epochs or corpus.epochs
    held_out = {name: make_groups(entries, 0.0, rng) for name, entries in corpus.held_out.items()}

    train_ids = torch.tensor([i for entry in corpus.spellings[0] for ids in entry for i in ids])
    counts = train_ids.bincount(minlength=corpus.vocabulary_size) + 1.0
    unigram = (counts / counts.sum()).log()
    print(f"{len(train_ids)} training tokens")
    for name, groups in held_out.items():
        ids = torch.cat([group.ids.flatten() for group in groups])
        print(
            f"held out, {name}: {len(ids)} tokens, {int((ids == 0).sum())} unknown, "
            f"unigram baseline {-unigram[ids].mean():.3f} nats a token"
        )

    sample_chances = (unigram.exp() * 5000).clamp(0.12, 1.0)
    network = Network(unigram)
    optimizer = Optimizer(network)
    started = time.monotonic()
    for epoch in range(epochs):
        # Each entry comes in each spelling in turn.
        train = [
            spellings[(index + epoch) % len(spellings)]
            for index, spellings in enumerate(zip(*corpus.spellings, strict=True))
        ]
        groups = make_groups(train, PAIR_SHARE, rng)
        for step, start in enumerate(range(0, len(groups), GROUPS_PER_STEP)):
            progress = (epoch + start / len(groups)) / epochs
            keep = sample_chances if progress < SAMPLED_SHARE else None
            network.zero_grad()
            # A group at a time keeps the activations in the processor's cache.
            for group in groups[start : start + GROUPS_PER_STEP]:
                with torch.autocast("cpu", enabled=options.bfloat16):
                    loss = network(group, keep)
                (loss / (GROUP_TOKENS * GROUPS_PER_STEP)).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step(min(progress / 0.005 + 0.01, 1.0, (1 - progress) / 0.7))
            if step % 100 == 20:
                print(f"  {progress:.1%} after {time.monotonic() - started:.0f} s", flush=True)
        losses = (f"{name} {mean_loss(network, each):.3f}" for name, each in held_out.items())
        print(f"epoch {epoch + 1}, held out: {', '.join(losses)}", flush=True)
        save(network, corpus, options.output)


if __name__ == "__main__":
    main()
