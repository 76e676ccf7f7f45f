"""Audits two models of transformers as black boxes. It downloads SmolLM2, of 270 MB."""

from typing import Any

import torch
import transformers

import permlens

torch.set_grad_enabled(False)
torch.manual_seed(0)

# Three documents are packed into one sequence. `position_ids` says where each starts.
llama = transformers.AutoModelForCausalLM.from_pretrained(
    "HuggingFaceTB/SmolLM2-135M-Instruct", dtype=torch.float32
)
position_ids = torch.cat([torch.arange(length) for length in (40, 56, 32)])[None]
ids = torch.randint(100, 40_000, (128,)).tolist()

for use_cache in (True, False):

    def layers(ids: list[int], use_cache: bool = use_cache) -> dict[int, Any]:
        output = llama(
            torch.tensor([ids]),
            position_ids=position_ids,
            use_cache=use_cache,
            output_hidden_states=True,
        )
        return dict(enumerate(output.hidden_states))

    print(f"\nSmolLM2 with use_cache={use_cache}")
    print(permlens.audit(layers, ids, llama.config.vocab_size, position_ids=position_ids))

# This leak is in the code, so random weights show it as well as trained ones.
config = transformers.XLNetConfig(vocab_size=100, d_model=32, n_layer=2, n_head=2, d_inner=64)
xlnet = transformers.XLNetLMHeadModel(config).eval()
order = [2, 1, 3, 0]
mask = torch.from_numpy(permlens.perm_mask(order))[None]
permlens.assert_no_leak(mask, empty_row="zero")  # The mask itself is sound.


def logits(ids: list[int]) -> torch.Tensor:
    return xlnet(torch.tensor([ids]), perm_mask=mask, target_mapping=torch.eye(4)[None]).logits[0]


print("\nXLNet")
print(permlens.audit(logits, [11, 12, 13, 14], config.vocab_size, "xlnet", order=order))
