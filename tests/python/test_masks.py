import dataclasses
import pickle
import re
import types

import numpy as np
import pytest

import permlens

CAUSAL = np.tril(np.ones((4, 4), bool))
AHEAD = np.tril(np.ones((4, 4), bool), 1)


class Tensor:
    """As much of torch's as permlens uses. Like a bfloat16 one, NumPy cannot read it as it is."""

    def __init__(self, values, dtype="torch.bfloat16"):
        self.values, self.dtype = values, dtype

    def detach(self):
        return self

    cpu = detach

    def float(self):
        return Tensor(self.values, "torch.float32")

    def __array__(self, dtype=None, copy=None):
        assert self.dtype == "torch.float32"
        return np.asarray(self.values, np.float32)


def test_the_papers_order_gives_the_papers_mask():
    mask = permlens.perm_mask([2, 1, 3, 0])
    assert mask.tolist() == [[1, 0, 0, 0], [1, 1, 0, 1], [1, 1, 1, 1], [1, 0, 0, 1]]
    assert permlens.check(mask).order == [2, 1, 3, 0]
    released = permlens.perm_mask(np.array([2, 1, 3, 0]), predict=2, recipe="released")
    assert released.tolist() == [[1, 0, 0, 0], [1, 0, 0, 1], [1, 0, 0, 1], [1, 0, 0, 1]]
    assert permlens.check(released, targets=[True, False, False, True]).verdict == "chain"


@pytest.mark.parametrize(
    "mask",
    [
        AHEAD,
        AHEAD.tolist(),
        AHEAD.astype(np.int64),
        AHEAD.astype(">f2"),
        np.asfortranarray(AHEAD.astype(np.uint8)),
        AHEAD[::-1][::-1],
        np.where(AHEAD, 0, -np.inf),
        np.where(AHEAD, 0, np.finfo(np.float64).min),
        Tensor(AHEAD),
        [Tensor(row) for row in AHEAD],
    ],
)
def test_a_mask_of_any_type_gives_the_same_leaks(mask):
    report = permlens.check(mask, "causal")
    assert report.verdict == "leak"
    assert [(leak.target, leak.layers, leak.path) for leak in report.leaks] == [
        (1, 1, [0, 1]),
        (2, 1, [1, 2]),
        (3, 1, [2, 3]),
    ]


def test_a_batch_gives_a_list_and_may_have_its_own_targets():
    for batch in (np.stack([CAUSAL, AHEAD]), np.stack([CAUSAL, AHEAD])[:, None]):
        assert [each.verdict for each in permlens.check(batch, "causal")] == ["chain", "leak"]
    assert len(permlens.check(CAUSAL[None], "causal")) == 1
    hides_column_1 = np.tile([0, 1, 0], (2, 3, 1))
    for targets in ([[1], [2]], np.eye(3, dtype=bool)[1:]):
        reports = permlens.check(hides_column_1, "xlnet", targets)
        assert [each.verdict for each in reports] == ["chain", "leak"]


def test_single_rows_and_sequences_without_targets_stay_apart():
    steps = permlens.check(np.ones((2, 1, 1, 5)), "causal", ones="visible")
    assert [each.verdict for each in steps] == ["chain", "chain"]
    reports = permlens.check(np.zeros((2, 3, 3)), "xlnet", [[0.0, 1.0, 0.0], []])
    assert [(each.targets, len(each.leaks)) for each in reports] == [([1], 1), ([], 0)]


@pytest.mark.parametrize("size", [4, 9])
@pytest.mark.parametrize("is_additive", [False, True])
def test_the_advice_mends_a_batch_when_it_is_run(size, is_additive):
    mask = np.stack([np.tri(size), np.tri(size, k=1)])[:, None]
    mask = np.where(mask, 0, -np.inf) if is_additive else mask
    with pytest.raises(AssertionError) as failure:
        permlens.assert_no_leak(mask, "causal", ones="visible")
    for statement in re.findall(r'mask\[[^=\n]*\] = (?:0|float\("-inf"\))', str(failure.value)):
        exec(statement, {"mask": mask})
    assert (mask[1] == mask[0]).all()


def test_an_unclear_mask_fails_and_each_reading_settles_it():
    image = np.tri(6, dtype=bool)
    image[1:4, 1:4] = True
    for mask in (np.tri(4), ~CAUSAL, image, np.tri(3, 8, 2, dtype=bool)):
        report = permlens.check(mask, "causal")
        assert (report.verdict, report.fix) == ("unclear", [])
        assert report.leaks
        for reading in report.readings:
            assert (
                permlens.check(mask, "causal", **reading["options"]).verdict == reading["verdict"]
            )
        with pytest.raises(AssertionError, match="depends on how your code"):
            permlens.assert_no_leak(mask, "causal")
    assert "blocks=[range(1, 4)]" in str(permlens.check(image, "causal"))
    assert "unclear" in permlens.check(image, "causal")._repr_html_()


def test_rules_combine_and_may_differ_by_sequence():
    rows, columns = np.indices((6, 6))
    mask = (columns <= rows) & (rows - columns < 2) & (rows // 3 == columns // 3)
    batch = np.stack([mask, mask])[:, None]
    for documents in (
        {"documents": [[3, 3], [4, 2]]},
        {"position_ids": [[0, 1, 2, 0, 1, 2], [0, 1, 2, 3, 0, 1]]},
        {"cu_seqlens": np.array([0, 3, 6, 10, 12], np.int32)},
    ):
        reports = permlens.check(batch, "causal", window=2, **documents)
        assert [each.verdict for each in reports] == ["partial", "forbidden"]
        assert reports[1].fix == [(4, 3)]
    assert permlens.check(mask, "causal", window=1).verdict == "forbidden"
    assert permlens.check(np.tri(6, dtype=bool), "causal", expected=mask).verdict == "forbidden"
    tree = [[1, 1, 0, 0], [1, 1, 1, 0], [1, 1, 0, 1]]
    assert permlens.check(tree, "causal", parents=[None, 0, 0], cache=1).verdict == "partial"
    assert permlens.check(tree, "causal", parents=[-1, -1, 0], cache=1).fix == [(1, 1)]
    with pytest.raises(ValueError, match="has no documents"):
        permlens.check(mask, "xlnet", position_ids=[0, 1, 2, 0, 1, 2])


def test_heads_are_one_mask():
    forwards, backwards = permlens.perm_mask([0, 1, 2]), permlens.perm_mask([2, 1, 0])
    (report,) = permlens.check(np.stack([forwards, backwards])[None], "xlnet")
    assert report.verdict == "leak"
    heads = np.stack([CAUSAL, AHEAD, CAUSAL])[None]
    with pytest.raises(AssertionError) as failure:
        permlens.assert_no_leak(heads, "causal")
    for statement in re.findall(r"mask\[[^=\n]*\] = 0", str(failure.value)):
        exec(statement, {"mask": heads})
    assert (heads == CAUSAL).all()


def test_a_long_mask_is_read_from_a_function():
    documents = np.repeat([0, 1, 2], [1000, 2000, 1096])

    def packed(b, h, q, k):
        return (k <= q) & (documents[q] == documents[k])

    permlens.assert_no_leak(packed, "causal", length=4096, documents=[1000, 2000, 1096])
    report = permlens.check(packed, "causal", length=4096, documents=[1000, 1999, 1097])
    assert report.fix == [(2999, column) for column in range(1000, 2999)]
    assert "data:image/png" in report._repr_html_()
    report = permlens.check(lambda b, h, q, k: k <= q + 1, "causal", length=2048)
    assert (report.verdict, len(report.leaks)) == ("leak", 2047)
    with pytest.raises(ValueError, match="depends on b or h"):
        permlens.check(lambda b, h, q, k: (k <= q) | (h >= 2), "causal", length=8)
    with pytest.raises(ValueError, match="length"):
        permlens.check(packed, "causal")


def test_a_block_mask_is_its_tiles_and_its_function():
    def block_mask(full_tiles):
        """As FlexAttention describes 4 × 4 cells in tiles of 2 × 2."""
        return types.SimpleNamespace(
            shape=(1, 1, 4, 4),
            BLOCK_SIZE=(2, 2),
            mask_mod=lambda b, h, q, k: k <= q,
            kv_num_blocks=np.array([[[1, 1]]]),
            kv_indices=np.array([[[[0, 1], [1, 0]]]]),
            full_kv_num_blocks=np.array([[full_tiles]]),
            full_kv_indices=np.array([[[[1, 0], [0, 1]]]]),
        )

    assert permlens.check(block_mask([0, 1]), "causal")[0].verdict == "chain"
    assert permlens.check(block_mask([1, 1]), "causal")[0].fix == [(0, 2), (0, 3), (1, 2), (1, 3)]


def test_a_report_is_a_plain_value():
    report = permlens.check(AHEAD, "causal")
    assert pickle.loads(pickle.dumps(report)) == report
    assert dataclasses.asdict(report)["fix"] == [(0, 1), (1, 2), (2, 3)]


def test_the_families_options_count_from_zero():
    causal = np.tri(5, dtype=bool)
    assert permlens.check(causal, "packed", documents=[3, 2]).forbidden[0].target == 4
    assert permlens.check(causal, "glm", length=3, spans=[range(1, 3)]).targets == [1, 2]
    assert permlens.check(causal, "randar", order=[1, 0]).order == [1, 0]
    custom = {"slots": [0, None, 1], "predicts": {1: 1}, "ones": "visible"}
    assert permlens.check(causal[:3, :3], "custom", **custom).verdict == "chain"
    query = [[0, 0, 1, 1, 0, 0], [0, 0, 0, 1, 1, 0]]
    assert permlens.check(query, "mpnet", content=np.zeros((6, 6))).leaks[0].layers == 2


def test_a_failed_assertion_shows_the_path_and_a_fix_that_works():
    permlens.assert_no_leak(CAUSAL, "causal")
    mask = permlens.perm_mask([0, 1, 2])
    mask[1, 2] = 0
    with pytest.raises(AssertionError, match=r"1 → 2 → 1[\s\S]*mask\[1, 2\] = 1"):
        permlens.assert_no_leak(mask)
    mask[1, 2] = 1
    with pytest.warns(UserWarning, match=r"rows \[0\] hide everything"):
        permlens.assert_no_leak(mask)
    with pytest.raises(AssertionError, match=r"1 of 2 masks fail. The first is mask\[1\]"):
        permlens.assert_no_leak([CAUSAL, AHEAD], "causal")
    with pytest.raises(AssertionError, match="forbidden"):
        permlens.assert_no_leak(CAUSAL, "packed", documents=[2, 2])


def test_a_leaking_causal_mask_does_not_pass_as_a_sound_one_of_xlnet():
    with pytest.raises(AssertionError, match='family="causal"'):
        permlens.assert_no_leak(AHEAD)
    permlens.assert_no_leak(AHEAD, "xlnet", empty_row="zero")


@pytest.mark.parametrize(
    ("error", "cause", "call"),
    [
        (TypeError, "numbers or booleans", lambda: permlens.check("10/11")),
        (TypeError, "numbers or booleans", lambda: permlens.check(None)),
        (ValueError, "different lengths", lambda: permlens.check([[1, 0], [1]])),
        (ValueError, "rows and columns", lambda: permlens.check(np.zeros((0, 0)))),
        (ValueError, r"NaN at \[1, 0\]", lambda: permlens.check([[1, 0], [np.nan, 1]])),
        (ValueError, "up to 32768", lambda: permlens.check(np.broadcast_to(True, (40000, 40000)))),
        (ValueError, "at once", lambda: permlens.check(np.broadcast_to(0, (10**6, 4, 4)))),
        (ValueError, "from 0 to 3", lambda: permlens.check(CAUSAL, targets=[4])),
        (ValueError, "from 0 to 3", lambda: permlens.check(CAUSAL, targets=[-1])),
        (ValueError, "3 booleans", lambda: permlens.check(CAUSAL, targets=[True] * 3)),
        (ValueError, r"2 at \[1, 0\]", lambda: permlens.check([[1, 0], [2, 1]], "causal")),
        (ValueError, "block-diffusion", lambda: permlens.check(CAUSAL, "gpt")),
        (ValueError, "needs prefix", lambda: permlens.check(CAUSAL, "prefix")),
        (TypeError, "whole number", lambda: permlens.check(CAUSAL, layers=1.5)),
        (ValueError, "repeats 0", lambda: permlens.perm_mask([0, 0])),
        (ValueError, "too large", lambda: permlens.perm_mask([10**30])),
        (ValueError, "too long", lambda: permlens.perm_mask(range(10**9))),
        (ValueError, "predict", lambda: permlens.perm_mask([0, 1], predict=3)),
    ],
)
def test_bad_input_names_its_cause(error, cause, call):
    with pytest.raises(error, match=cause):
        call()


def one_layer(mask):
    return lambda ids: mask @ np.sin(np.array(ids, float))[:, None]


@pytest.mark.filterwarnings("ignore:An answer reaches")
def test_probe_finds_the_mask_inside_a_black_box():
    assert (permlens.probe(one_layer(AHEAD), [5, 0, 9, 5], 10) == AHEAD).all()
    assert (
        permlens.probe(lambda ids: one_layer(CAUSAL)(ids)[None], [0, 1, 1, 0], 2) == CAUSAL
    ).all()
    model, order = permlens.Model(), [2, 0, 1]
    for empty_row, leaks in (("zero", [False] * 3), ("uniform", [False, False, True])):

        def forward(ids, rule=empty_row):
            return model.run(ids, order, empty_row=rule).logits

        assert permlens.probe(forward, [50, 60, 70], 8000).diagonal().tolist() == leaks


def test_probe_refuses_what_would_mislead_it():
    random = np.random.default_rng(0)
    with pytest.raises(ValueError, match="eval"):
        permlens.probe(lambda ids: random.random((2, 2)), [0, 1], 5)
    with pytest.raises(ValueError, match="NaN"):
        permlens.probe(lambda ids: [[np.nan]], [0, 1], 5)
    with pytest.raises(TypeError, match="logits"):
        permlens.probe(lambda ids: {"logits": ids}, [0, 1], 5)
