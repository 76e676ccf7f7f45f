"""Probes two models of transformers as black boxes. It downloads distilgpt2."""

import numpy as np
import torch
import transformers

import permlens

torch.set_grad_enabled(False)
torch.manual_seed(0)

# The leak is in the code, so random weights show it as well as trained ones.
config = transformers.XLNetConfig(vocab_size=100, d_model=32, n_layer=2, n_head=2, d_inner=64)
xlnet = transformers.XLNetLMHeadModel(config).eval()
order = [2, 1, 3, 0]
mask = torch.from_numpy(permlens.perm_mask(order))[None]
permlens.assert_no_leak(mask, empty_row="zero")  # the mask itself is sound


def run_xlnet(ids: list[int]) -> torch.Tensor:
    return xlnet(torch.tensor([ids]), perm_mask=mask, target_mapping=torch.eye(4)[None]).logits[0]


depends = permlens.probe(run_xlnet, [11, 12, 13, 14], config.vocab_size)
print(depends.astype(int))
print("XLNet's rows that know their own answer:", np.flatnonzero(depends.diagonal()))
assert np.flatnonzero(depends.diagonal()).tolist() == [order[0]]

gpt2 = transformers.AutoModelForCausalLM.from_pretrained("distilbert/distilgpt2").eval()
sentence = transformers.AutoTokenizer.from_pretrained("distilbert/distilgpt2")("New York is a city")


def run_gpt2(ids: list[int]) -> torch.Tensor:
    return gpt2(torch.tensor([ids])).logits[0]


depends = permlens.probe(run_gpt2, sentence.input_ids, gpt2.config.vocab_size)
print(depends.astype(int))
print("distilgpt2's rows that know a later token:", np.flatnonzero(np.triu(depends, 1).any(axis=1)))
assert (depends == np.tri(len(depends), dtype=bool)).all()
