import pickle

import numpy as np
import planted
import pytest
from planted import VOCABULARY, causal, ids_of, model, packed, window

import permlens

N = 512
IDS = ids_of(N)
DOCUMENTS = [100, 37, 256, 119]
ORDER = np.random.default_rng(4).permutation(N).tolist()
ROUNDING = [planted.experts, planted.convolution_by_fft, planted.sums_in_random_order]


def audit(forward, ids=IDS, **options):
    return permlens.audit(forward, ids, VOCABULARY, **options)


def ahead_beyond(border):
    return np.vstack([causal(N)[:border], causal(N, 1)[border:]])


@pytest.mark.parametrize(
    ("mask", "meant", "options"),
    [
        (np.ones((N, N), bool), causal(N), {}),
        (causal(N, 1), causal(N), {}),
        (ahead_beyond(256), causal(N), {}),
        (causal(N), packed(DOCUMENTS), {"documents": DOCUMENTS}),
        (packed(DOCUMENTS, 1), packed(DOCUMENTS), {"cu_seqlens": np.cumsum([0, *DOCUMENTS])}),
        (packed([128] * 4, -1), packed([128] * 4), {"position_ids": [list(range(128)) * 4]}),
        (window(N, 129), window(N, 128), {"window": 128}),
        (window(N, 128, 1), window(N, 128), {"window": 128}),
        (window(N, 129), window(N, 128), {"expected": window(N, 128)}),
        (causal(N, 1), causal(N), {"allowed": causal(N)}),
        (
            planted.block_diffusion(256, 16, reads_own_copy=True),
            planted.block_diffusion(256, 16),
            {"family": "block-diffusion", "block": 16},
        ),
    ],
)
def test_a_wrong_mask_is_found_at_a_cell_that_is_wrong(mask, meant, options):
    report = audit(model(mask), **options)
    assert (report.verdict, report.layer) == ("leak", 1)
    assert report.calls <= 24
    assert (mask & ~meant)[report.row, report.token]
    assert audit(model(meant, layers=2), tests=6, **options).verdict == "clean"


@pytest.mark.parametrize(
    "plant",
    [
        planted.centred_convolution,
        planted.norm_over_sequence,
        planted.top_k_over_sequence,
        planted.mixing_across_batch,
    ],
)
@pytest.mark.parametrize("has_precise", [False, True])
def test_a_leak_outside_attention_is_found_in_its_layer(plant, has_precise):
    calls = []

    def counted(dtype):
        forward = model(causal(N), plant, dtype)
        return lambda ids: calls.append(ids) or forward(ids)

    report = audit(counted(np.float32), precise=counted(np.float64) if has_precise else None)
    assert (report.verdict, report.layer) == ("leak", 3)
    assert report.token > report.row
    assert report.calls == len(calls) <= 24


def test_a_query_that_keeps_its_token_leaks_under_any_order():
    report = audit(planted.two_streams(ORDER, residual=1), family="xlnet", order=ORDER)
    assert (report.verdict, report.token, report.layer) == ("leak", report.row, None)
    assert report.calls <= 24
    sound = planted.two_streams(ORDER, residual=0)
    assert audit(sound, family="xlnet", order=ORDER)
    assert not audit(sound, family="xlnet", order=ORDER[::-1])
    targets = ORDER[-5:]
    assert audit(lambda ids: sound(ids)[targets], family="xlnet", order=ORDER, targets=targets)


def test_the_bundled_xlnet_leaks_only_as_transformers_runs_it():
    xlnet, order = permlens.Model(), [2, [0, 4], 1, 3]

    def audited(rule):
        return permlens.audit(
            lambda ids: xlnet.run(ids, order, empty_row=rule).logits,
            xlnet.encode("New York is a city"),
            xlnet.vocab_size,
            "xlnet",
            order=order,
        )

    assert audited("zero").covered == 1
    assert audited("zero").verdict == "clean"
    with pytest.warns(UserWarning, match="An answer reaches"):
        assert audited("uniform").verdict == "leak"


@pytest.mark.parametrize("plant", ROUNDING)
def test_rounding_is_never_a_leak(plant):
    mask, ids = causal(96), ids_of(96)
    single, double = (model(mask, plant, dtype) for dtype in (np.float32, np.float64))
    alone = audit(single, ids)
    assert (alone.verdict, alone.layer, alone.token) == ("unclear", 3, None)
    assert "give precise" in str(alone)
    assert audit(single, ids, precise=double).verdict == "clean"
    assert audit(double, ids).verdict == "clean"
    assert "no more finely" in str(audit(single, ids, precise=single))
    assert audit(lambda each: single(each)[6].astype(float), ids).verdict == "unclear"
    with pytest.warns(UserWarning, match="count as False"):
        assert (permlens.probe(lambda each: single(each)[6], ids, VOCABULARY) <= mask).all()


def test_in_16_bits_only_a_higher_precision_tells_a_leak_from_rounding():
    mask, ids = causal(96), ids_of(96)

    def noisy(states):
        return planted.bfloat16(planted.experts(states) * (1 + np.float32(1e-3) * states[-1, 0]))

    def faint(states):
        return planted.centred_convolution(states) / 50

    for plant, exact, verdict in ((noisy, planted.experts, "clean"), (faint, faint, "leak")):
        coarse = model(mask, plant, rounded=planted.bfloat16)
        assert audit(coarse, ids).verdict == "unclear"
        assert audit(coarse, ids, precise=model(mask, exact)).verdict == verdict
    # A leak on a code path that the precise model does not take must not pass for rounding.
    report = audit(model(causal(96, 1)), ids, precise=model(mask, dtype=np.float64))
    assert report.verdict == "unclear"
    assert "code paths" in str(report)


def test_words_that_are_ruled_out_do_not_hide_a_leak():
    leaking = model(causal(32, 1))
    for floor in (-1e4, np.finfo(np.float32).min, -np.inf):
        padding = ((0, 0), (0, 1))

        def forward(ids, floor=floor, padding=padding):
            return np.pad(leaking(ids)[6], padding, constant_values=floor)

        assert audit(forward, ids_of(32)).verdict == "leak"


def summing(reads):
    return lambda ids: reads @ np.sqrt(np.array(ids) + 2.0)


@pytest.mark.parametrize("seed", range(20))
def test_all_tests_cover_every_pair_and_the_share_is_true(seed):
    random = np.random.default_rng(seed)
    allowed = random.random((int(random.integers(2, 40)), 70)) < random.uniform(0.1, 0.9)
    given = []
    forward = summing(allowed)
    ids = ids_of(70)
    report = audit(lambda each: given.append(each) or forward(each), ids, allowed=allowed, tests=5)
    tested = np.zeros_like(allowed)
    for changed in np.array(given[-5:]) != ids:
        tested |= np.outer(~(allowed & changed).any(1), changed)
    assert report.covered == pytest.approx(tested.sum() / (~allowed).sum())

    assert audit(forward, ids, allowed=allowed, tests=None).covered == 1
    cell = tuple(random.choice(np.argwhere(~allowed)))
    reads = allowed.copy()
    reads[cell] = True
    found = audit(summing(reads), ids, allowed=allowed, tests=None)
    assert (found.row, found.token) == cell


def test_a_clean_report_says_what_it_covered():
    report = audit(summing(causal(N)))
    # Cuts at the 31 multiples of 16 leave the pairs inside 32 blocks. The last cut takes 64.
    assert report.covered == 1 - (32 * 120 - 64) / (N * (N - 1) / 2)
    assert "97.1% of the 130,816" in str(report)
    assert "one input on one code path" in str(report)
    assert audit(summing(causal(N)), tests=None).calls == 3 + N - 1
    assert pickle.loads(pickle.dumps(report)) == report

    logits = audit(lambda ids: model(window(64, 9))(ids)[6], ids_of(64), window=8)
    assert "was not tested" in str(logits)
    assert audit(summing(window(64, 9)), ids_of(64), window=8, layers=1).verdict == "leak"


def test_it_works_at_8192_tokens():
    def forward(ids, ahead):
        sums = np.cumsum(np.sqrt(np.array(ids) + 2.0))
        return np.concatenate([sums[ahead:], np.repeat(sums[-1], ahead)])

    assert audit(lambda ids: forward(ids, 0), ids_of(8192)).covered > 0.96
    report = audit(lambda ids: forward(ids, 1), ids_of(8192))
    assert (report.row, report.token) == (4095, 4096)


def test_a_report_is_a_readable_failure_and_a_picture():
    forward = model(causal(8, 1))
    report = audit(
        lambda ids: {f"<block {key}>": each for key, each in forward(ids).items()}, ids_of(8)
    )
    with pytest.raises(
        AssertionError, match="row 3 depends on token 4, first in layer '<block 1>'"
    ):
        assert report, report
    assert "&lt;block 1&gt;" in report._repr_html_()
    assert "base64,iVBOR" in report._repr_html_()


def test_a_cache_must_be_named():
    assert audit(summing(causal(8)[3:]), ids_of(8), cache=3)
    assert not audit(summing(causal(8, 1)[:-1]), ids_of(8), cache=0)
    with pytest.raises(ValueError, match="give cache"):
        audit(summing(causal(8, 1)[:-1]), ids_of(8))


@pytest.mark.parametrize(
    ("error", "cause", "forward", "options"),
    [
        (ValueError, "whatever the ids", lambda ids: np.ones((8, 3)), {}),
        (ValueError, "seed inside forward", lambda ids: planted._SHUFFLER.random((8, 3)), {}),
        (
            ValueError,
            "whatever the ids",
            summing(causal(8, 1)),
            {"precise": lambda ids: np.ones(8)},
        ),
        (ValueError, "same layers", model(causal(8, 1)), {"precise": summing(causal(8))}),
        (ValueError, "Output row 0 holds NaN", lambda ids: np.full(8, np.nan), {}),
        (ValueError, "first axis", lambda ids: np.zeros((3, 8, 2)), {}),
        (ValueError, "same shape", lambda ids: np.zeros((8, sum(ids))), {}),
        (ValueError, "needs order", summing(causal(8)), {"family": "xlnet"}),
        (ValueError, "nothing to test", summing(causal(8)), {"allowed": np.ones((8, 8), bool)}),
        (ValueError, "is 4×4", summing(causal(8)), {"allowed": causal(4)}),
        (ValueError, "add up to 7", summing(causal(8)), {"documents": [3, 4]}),
        (ValueError, "at least 1", summing(causal(8)), {"tests": 0}),
        (TypeError, "no option windows", summing(causal(8)), {"windows": 3}),
        (ZeroDivisionError, "zero", lambda ids: 1 / 0, {}),
    ],
)
def test_what_would_mislead_it_is_refused(error, cause, forward, options):
    with pytest.raises(error, match=cause):
        audit(forward, ids_of(8), **options)


def test_probe_refuses_layers_and_a_model_that_ignores_its_ids():
    with pytest.raises(TypeError, match="audit takes layers"):
        permlens.probe(lambda ids: list(model(causal(7))(ids).values()), ids_of(7), VOCABULARY)
    with pytest.raises(ValueError, match="whatever the ids"):
        permlens.probe(lambda ids: np.ones((7, 2)), ids_of(7), VOCABULARY)
