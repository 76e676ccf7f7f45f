import dataclasses
import pickle
import re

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
        permlens.assert_no_leak(mask, "causal")
    for statement in re.findall(r'mask\[[^=\n]*\] = (?:0|float\("-inf"\))', str(failure.value)):
        exec(statement, {"mask": mask})
    assert (mask[1] == mask[0]).all()


def test_a_report_is_a_plain_value():
    report = permlens.check(AHEAD, "causal")
    assert pickle.loads(pickle.dumps(report)) == report
    assert dataclasses.asdict(report)["fix"] == [(0, 1), (1, 2), (2, 3)]


def test_the_families_options_count_from_zero():
    causal = np.tril(np.ones((5, 5)))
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
        (ValueError, r"mask\[1, 0\] is NaN", lambda: permlens.check([[1, 0], [np.nan, 1]])),
        (ValueError, "up to 1024", lambda: permlens.check(np.zeros((1025, 1025), bool))),
        (ValueError, "at once", lambda: permlens.check(np.broadcast_to(0, (10**6, 10**6)))),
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
