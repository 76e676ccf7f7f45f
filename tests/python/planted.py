"""A small Transformer in NumPy, into which a test can plant a leak or a source of rounding."""

import numpy as np

VOCABULARY, WIDTH = 200, 16


def softmax(scores):
    weights = np.exp(scores - scores.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True)


def norm(states, axis=-1):
    centred = states - states.mean(axis, keepdims=True)
    return centred / np.sqrt((centred**2).mean(axis, keepdims=True) + states.dtype.type(1e-5))


def bfloat16(values):
    bits = np.ascontiguousarray(values, np.float32).view(np.uint32)
    return ((bits + 0x8000) & 0xFFFF0000).view(np.float32)


def ids_of(length):
    return np.random.default_rng(length).integers(VOCABULARY, size=length).tolist()


def causal(length, ahead=0):
    return np.tri(length, k=ahead, dtype=bool)


def window(length, width, ahead=0):
    return causal(length, ahead) & ~causal(length, -width)


def packed(lengths, shift=0):
    document = np.searchsorted(np.cumsum(lengths) + shift, np.arange(sum(lengths)), side="right")
    return causal(len(document)) & (document[:, None] == document)


def model(mask, plant=None, dtype=np.float32, layers=6, rounded=lambda values: values):
    """`plant` is added to the states in layer 3. The layers count from 1, after the embeddings."""
    random = np.random.default_rng(1)
    words, places = (
        random.normal(size=(rows, WIDTH)).astype(dtype) for rows in (VOCABULARY, len(mask))
    )
    weights = (random.normal(size=(layers, 4, WIDTH, WIDTH)) / 4).astype(dtype)
    hidden = np.where(mask, 0, -np.inf).astype(dtype)

    def forward(ids):
        states = rounded(words[ids] + places)
        outputs = {0: states}
        for layer, (query, key, value, dense) in enumerate(weights, 1):
            given = norm(states)
            states = states + softmax(given @ query @ (given @ key).T / 4 + hidden) @ given @ value
            if plant and layer == 3:
                states = states + plant(norm(states))
            states = outputs[layer] = rounded(states + np.tanh(norm(states) @ dense))
        return outputs

    return forward


def two_streams(order, residual):
    """XLNet's query stream, which starts from the row's own token if `residual` is set."""
    ranks = np.argsort(order)
    content = model(ranks[:, None] >= ranks, layers=1)
    reads = (ranks[:, None] > ranks) / np.maximum(ranks, 1)[:, None]

    def forward(ids):
        states = content(ids)
        return reads.astype(np.float32) @ states[1] + residual * states[0]

    return forward


def block_diffusion(length, block, reads_own_copy=False):
    blocks = np.arange(length) // block
    same, earlier = blocks[:, None] == blocks, blocks[:, None] > blocks
    return np.block([[same, earlier | (same & reads_own_copy)], [same & False, same | earlier]])


def centred_convolution(states):
    padded = np.pad(states, ((1, 1), (0, 0)))
    return (padded[:-2] + padded[2:]) / 4


def norm_over_sequence(states):
    return norm(states, axis=0)


def top_k_over_sequence(states):
    return states * (states[:, :1] >= np.sort(states[:, 0])[-len(states) // 4])


def mixing_across_batch(states):
    """Each half of the text is a sequence of a batch, and gets a share of the other."""
    return np.roll(states, len(states) // 2, axis=0) / 8


def experts(states):
    """How an expert sums depends on how many rows chose it, as in a library's matrix kernels."""
    weights = (np.random.default_rng(2).normal(size=(WIDTH, WIDTH)) / 4).astype(states.dtype)
    cut = 1 + int((states[:, 0] > 0).sum()) % (WIDTH - 1)
    return states[:, :cut] @ weights[:cut] + states[:, cut:] @ weights[cut:]


def convolution_by_fft(states):
    size = 2 * len(states)
    kernel = (0.5 ** np.arange(1, 9)).astype(states.dtype)
    spectrum = np.fft.rfft(states, size, axis=0) * np.fft.rfft(kernel, size)[:, None]
    return np.fft.irfft(spectrum, size, axis=0)[: len(states)].astype(states.dtype)


_SHUFFLER = np.random.default_rng(3)


def sums_in_random_order(states):
    return states[:, _SHUFFLER.permutation(WIDTH)].cumsum(1)[:, -1:] + states
