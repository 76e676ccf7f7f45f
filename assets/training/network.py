"""XLNet's two streams, arranged for fast training on a CPU, with the `zero` empty row."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

LAYERS, WIDTH, HEADS, INNER = 4, 128, 4, 512
HEAD_WIDTH = WIDTH // HEADS
NORM_EPSILON = 1e-12
# Tied embeddings want to be large as inputs and small as outputs. The export folds this away.
INPUT_GAIN = 8.0


@dataclass(frozen=True)
class Group:
    """Sequences of one length, so that nothing is padded. All are [sequences, length]."""

    ids: Tensor
    ranks: Tensor
    segments: Tensor | None = None


def distance_encoding(length: int) -> Tensor:
    """R(d) for d = 1 - length ... length - 1."""
    frequencies = 10000.0 ** (-torch.arange(0, WIDTH, 2) / WIDTH)
    angles = torch.arange(1 - length, length)[:, None] * frequencies
    return torch.cat([angles.sin(), angles.cos()], dim=1)


def matrix(rows: int, columns: int, gain: float = 1.0) -> nn.Parameter:
    return nn.Parameter(torch.randn(rows, columns) * gain / math.sqrt(columns))


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.q, self.k, self.v, self.r = (matrix(WIDTH, WIDTH, 0.7) for _ in range(4))
        self.o = matrix(WIDTH, WIDTH, 0.2)
        self.r_w_bias, self.r_r_bias, self.r_s_bias = (
            nn.Parameter(torch.zeros(HEADS, 1, HEAD_WIDTH)) for _ in range(3)
        )
        self.seg_embed = nn.Parameter(torch.randn(2, HEADS, HEAD_WIDTH) * 0.02)
        self.attention_norm = nn.LayerNorm(WIDTH, eps=NORM_EPSILON)
        self.up, self.down = nn.Linear(WIDTH, INNER), nn.Linear(INNER, WIDTH)
        self.output_norm = nn.LayerNorm(WIDTH, eps=NORM_EPSILON)

    def attend(self, group: Group, q: Tensor, k: Tensor, v: Tensor) -> Tensor:
        """q is [streams, tokens, width], the query stream first; k and v are [tokens, width]."""
        count, length = group.ids.shape
        streams = q.shape[0]
        q = q.view(streams, count, length, HEADS, HEAD_WIDTH).permute(1, 3, 0, 2, 4)
        q = q.reshape(count, HEADS, streams * length, HEAD_WIDTH)
        k, v = (x.view(count, length, HEADS, HEAD_WIDTH).transpose(1, 2) for x in (k, v))
        r = functional.linear(distance_encoding(length), self.r).view(-1, HEADS, HEAD_WIDTH)

        positions = torch.arange(length)
        distance = (positions[:, None] - positions + length - 1).repeat(streams, 1)
        by_distance = torch.einsum("bhid,rhd->bhir", q + self.r_r_bias, r)
        score = (q + self.r_w_bias) @ k.transpose(2, 3)
        score = score + by_distance.gather(3, distance.expand(count, HEADS, -1, -1))
        if group.segments is not None:
            differs = (group.segments[:, :, None] != group.segments[:, None]).repeat(1, streams, 1)
            both = torch.einsum("bhid,shd->bhis", q + self.r_s_bias, self.seg_embed)
            score = score + torch.where(differs[:, None], both[..., 1:], both[..., :1])

        row, column = group.ranks[:, :, None], group.ranks[:, None]
        visible = torch.cat([column < row, column <= row][:streams], dim=1)[:, None]
        score = torch.add(torch.where(visible, 0.0, -1e30), score, alpha=HEAD_WIDTH**-0.5)
        weights = score.softmax(dim=3) * visible  # an empty row reads nothing
        mixed = (weights @ v).view(count, HEADS, streams, length, HEAD_WIDTH)
        return mixed.permute(2, 0, 3, 1, 4).reshape(streams, count * length, WIDTH)

    def forward(self, group: Group, states: Tensor, content: Tensor) -> Tensor:
        keys, values = functional.linear(content, self.k), functional.linear(content, self.v)
        mixed = self.attend(group, functional.linear(states, self.q), keys, values)
        states = self.attention_norm(states + functional.linear(mixed, self.o))
        result: Tensor = self.output_norm(states + self.down(functional.gelu(self.up(states))))
        return result


class Network(nn.Module):
    def __init__(self, unigram_log_probs: Tensor) -> None:
        super().__init__()
        self.embedding = nn.Parameter(torch.randn(len(unigram_log_probs), WIDTH) * 0.04)
        self.mask_emb = nn.Parameter(torch.randn(WIDTH) * 0.04)
        self.bias = nn.Parameter(unigram_log_probs.clone())
        self.layers = [Layer() for _ in range(LAYERS)]
        self.registered_layers = nn.ModuleList(self.layers)

    def forward(self, group: Group, keep: Tensor | None = None) -> Tensor:
        """The summed negative log probability of every token.

        `keep` estimates it from a sample of the vocabulary: each piece's chance of being in it.
        """
        ids = group.ids.flatten()
        content = functional.embedding(ids, self.embedding)
        states = torch.stack([self.mask_emb.expand_as(content), content]) * INPUT_GAIN
        for layer in self.layers:
            is_last = layer is self.layers[-1]  # nothing reads its content stream
            states = layer(group, states[:1] if is_last else states, states[1])
        keep = torch.ones_like(self.bias) if keep is None else keep.index_fill(0, ids, 1.0)
        sample = torch.bernoulli(keep).nonzero()[:, 0]
        bias = (self.bias - keep.log())[sample]
        logits = functional.linear(states[0], self.embedding.index_select(0, sample), bias)
        return functional.cross_entropy(logits, torch.searchsorted(sample, ids), reduction="sum")

    def checkpoint(self) -> dict[str, Tensor]:
        """The weights under transformers' names and shapes."""
        tensors = {
            "transformer.word_embedding.weight": self.embedding * INPUT_GAIN,
            "transformer.mask_emb": self.mask_emb.view(1, 1, WIDTH) * INPUT_GAIN,
            "lm_loss.bias": self.bias,
        }
        for index, layer in enumerate(self.layers):
            own = {"rel_attn.o": layer.o.view(WIDTH, HEADS, HEAD_WIDTH)}
            own["rel_attn.seg_embed"] = layer.seg_embed
            for name in "qkvr":
                own[f"rel_attn.{name}"] = getattr(layer, name).T.reshape(WIDTH, HEADS, HEAD_WIDTH)
            for name in ("r_w_bias", "r_r_bias", "r_s_bias"):
                own[f"rel_attn.{name}"] = getattr(layer, name)[:, 0]
            output_gain = 1 / INPUT_GAIN if layer is self.layers[-1] else 1.0
            for part in ("weight", "bias"):
                own[f"rel_attn.layer_norm.{part}"] = getattr(layer.attention_norm, part)
                own[f"ff.layer_1.{part}"] = getattr(layer.up, part)
                own[f"ff.layer_2.{part}"] = getattr(layer.down, part)
                own[f"ff.layer_norm.{part}"] = getattr(layer.output_norm, part) * output_gain
            tensors |= {f"transformer.layer.{index}.{name}": t for name, t in own.items()}
        return {name: t.detach().half().contiguous() for name, t in tensors.items()}
