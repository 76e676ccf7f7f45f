"""XLNet's two streams, arranged for fast training on a CPU, with the `zero` empty row."""

import math

import torch
from batches import Batch
from torch import Tensor, nn
from torch.nn import functional

LAYERS, WIDTH, HEADS, INNER = 5, 128, 4, 512
HEAD_WIDTH = WIDTH // HEADS
NORM_EPSILON = 1e-12
# Greater distances count as this one, so a text may be longer than any that was trained on.
FARTHEST = 64
# Tied embeddings want to be large as inputs and small as outputs. The export folds this away.
INPUT_GAIN = 8.0


def distance_encoding(length: int) -> Tensor:
    """R(d) for d = length ... 1 - length, as [2 * length, width]."""
    frequencies = 10000.0 ** (-torch.arange(0, WIDTH, 2) / WIDTH)
    angles = torch.arange(length, -length, -1).clamp(-FARTHEST, FARTHEST)[:, None] * frequencies
    return torch.cat([angles.sin(), angles.cos()], dim=1)


def by_column(by_distance: Tensor) -> Tensor:
    """Turns [..., row, distance] into [..., row, column], starting each row one place earlier."""
    length = by_distance.shape[-2]
    shifted = by_distance.flatten(-2)[..., length:].unflatten(-1, (length, 2 * length - 1))
    return shifted[..., :length]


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

    def attend(self, q: Tensor, k: Tensor, v: Tensor, visible: Tensor, differs: Tensor) -> Tensor:
        """q is [rows, streams, length, width]; k and v are [rows, length, width]."""
        rows, streams, length, _ = q.shape
        q = q.view(rows, streams * length, HEADS, HEAD_WIDTH).transpose(1, 2)
        k, v = (x.view(rows, length, HEADS, HEAD_WIDTH).transpose(1, 2) for x in (k, v))
        r = functional.linear(distance_encoding(length), self.r).view(-1, HEADS, HEAD_WIDTH)
        shape = (rows, HEADS, streams, length, -1)

        content = ((q + self.r_w_bias) @ k.transpose(2, 3)).view(shape)
        position = by_column(torch.einsum("bhid,rhd->bhir", q + self.r_r_bias, r).reshape(shape))
        # The softmax ignores what is added to a whole row, so only the difference counts.
        between = (self.seg_embed[1] - self.seg_embed[0])[:, None]
        segment = ((q + self.r_s_bias) * between).sum(3).view(shape) * differs[:, None, None]
        score = (content.float() + position + segment) * HEAD_WIDTH**-0.5
        visible = visible[:, None]
        weights = (score + (visible - 1) * 1e30).softmax(dim=4) * visible  # An empty row is zero.
        mixed = weights.flatten(2, 3) @ v
        return mixed.transpose(1, 2).reshape(rows, streams, length, WIDTH)

    def forward(self, states: Tensor, content: Tensor, visible: Tensor, differs: Tensor) -> Tensor:
        keys, values = functional.linear(content, self.k), functional.linear(content, self.v)
        mixed = self.attend(functional.linear(states, self.q), keys, values, visible, differs)
        states = self.attention_norm(states + functional.linear(mixed, self.o))
        result: Tensor = self.output_norm(states + self.down(functional.gelu(self.up(states))))
        return result


class Network(nn.Module):
    def __init__(self, unigram_log_probs: Tensor) -> None:
        super().__init__()
        self.embedding = nn.Parameter(torch.randn(len(unigram_log_probs), WIDTH) * 0.04)
        self.mask_emb = nn.Parameter(torch.randn(WIDTH) * 0.04)
        self.bias = nn.Parameter(unigram_log_probs.clone())
        self.sampling_weight = (0.6 * unigram_log_probs).exp()
        self.layers = [Layer() for _ in range(LAYERS)]
        self.registered_layers = nn.ModuleList(self.layers)

    def summed_loss(
        self, ids: Tensor, table: Tensor, bias: Tensor, batch: Batch, visible: Tensor
    ) -> Tensor:
        """`table` and `bias` are some of the vocabulary, and `ids` count within that."""
        differs = (batch.segments[:, :, None] != batch.segments[:, None]).float()
        content = functional.embedding(ids, table)
        states = torch.stack([self.mask_emb.expand_as(content), content], dim=1) * INPUT_GAIN
        for layer in self.layers:
            streams = 1 if layer is self.layers[-1] else 2  # Nothing reads the last content stream.
            states = layer(states[:, :streams], states[:, 1], visible[:, :streams], differs)
        hidden = states[:, 0]
        normalizer = functional.linear(hidden, table, bias).float().logsumexp(dim=2)
        true_logit = (hidden * content).sum(2) + bias[ids]
        return ((normalizer - true_logit) * batch.is_target).sum()

    def forward(self, batch: Batch, sample_size: int | None = None) -> Tensor:
        """The summed negative log probability of the targets.

        `sample_size` estimates it from that many pieces: those in the batch, and a sample of the
        others in which each stands for 1 / chance of its kind.
        """
        ids, table, bias = batch.ids, self.embedding, self.bias
        if sample_size is not None:
            weight = self.sampling_weight.index_fill(0, ids.flatten(), math.inf)
            priority = (weight / torch.rand_like(weight).clamp(min=1e-9)).topk(sample_size + 1)
            sample = priority.indices[:-1].sort().values
            chance = (weight[sample] / priority.values[-1]).clamp(max=1.0)
            ids = torch.searchsorted(sample, ids)
            table, bias = table.index_select(0, sample), bias[sample] - chance.log()
        return self.summed_loss(ids, table, bias, batch, batch.visible().float())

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
        # Training multiplies in bfloat16, so the further bits hold little, and would not compress.
        return {name: t.detach().bfloat16().half().contiguous() for name, t in tensors.items()}
