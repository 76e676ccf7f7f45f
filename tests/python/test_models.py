import itertools
import json
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import permlens

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
MODEL = permlens.Model()
LONG = ["the city is in the north and the people there live by the sea"] * 200_000


def cases(name):
    return json.loads((FIXTURES / name).read_text())["cases"]


def loaded(name):
    return permlens.Model(name if name.startswith("bundled") else FIXTURES / name)


@pytest.mark.filterwarnings("ignore:An answer reaches")
@pytest.mark.parametrize("case", [c for c in cases("xlnet.json") if "memory_ids" not in c["state"]])
def test_xlnet_agrees_with_transformers(case):
    state, expected = dict(case["state"]), case["expected"]
    for key in ("text", "rows"):
        state.pop(key, None)
    result = loaded(case["model"]).run(state.pop("ids"), np.array(state.pop("order")) - 1, **state)
    assert result.content_attention == pytest.approx(
        np.array(expected["content_attention"]), abs=1e-4
    )
    targets = result.targets
    rows = [
        [[head[row] for row in targets] for head in layer] for layer in expected["query_attention"]
    ]
    assert result.query_attention[:, :, targets] == pytest.approx(np.array(rows), abs=1e-4)
    assert result.logits[targets].argmax(axis=1).tolist() == expected["best_ids"]
    assert result.logits[targets].max(axis=1) == pytest.approx(expected["best_logits"], abs=1e-3)
    assert result.log_prob == pytest.approx(sum(expected["log_probs"]), abs=1e-3)
    assert np.isnan(np.delete(result.logits, targets, axis=0)).all()


@pytest.mark.parametrize("case", cases("one-stream.json"))
def test_bert_and_gpt2_agree_with_transformers(case):
    model, expected = loaded(case["model"]), case["expected"]
    result = model.run(case["text"])
    assert result.ids == model.encode(case["text"]) == expected["ids"]
    assert result.query_attention is None
    assert result.content_attention == pytest.approx(
        np.array(expected["content_attention"]), abs=1e-4
    )
    rows = np.array(result.targets, int) - (case["model"] == "gpt2")
    assert result.logits[rows].max(axis=1) == pytest.approx(expected["best_logits"], abs=1e-3)


def test_a_mask_stands_in_for_its_order():
    order = [2, 3, 4, 0, 1]
    by_mask = MODEL.run("New York is a city", mask=permlens.perm_mask(order))
    assert by_mask.log_prob == MODEL.run("New York is a city", order).log_prob
    with pytest.warns(UserWarning, match="no probability"):
        MODEL.run("New York is a city", mask=np.eye(5))


def test_scores_are_those_of_single_runs():
    orders = list(itertools.permutations(range(4)))
    assert MODEL.score("in New York City", orders).tolist() == [
        MODEL.run("in New York City", order).log_prob for order in orders
    ]
    texts = ["a city", [50, 60, 70], "the people there live by the sea"] * 5
    with ThreadPoolExecutor(3) as pool:
        singles = list(pool.map(lambda text: MODEL.run(text).log_prob, texts))
    assert MODEL.score(texts).tolist() == singles
    assert MODEL.score([]).shape == (0,)
    with pytest.warns(UserWarning, match="1 of the results may mislead. At index 1"):
        MODEL.score(["a city", "一座城市"])


def test_a_long_call_lets_threads_run_reports_progress_and_obeys_ctrl_c():
    fractions, has_begun = [], threading.Event()

    def interrupt():
        has_begun.wait()
        os.kill(os.getpid(), signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    thread = threading.Thread(target=interrupt)
    thread.start()
    with pytest.raises(KeyboardInterrupt):
        MODEL.score(LONG, progress=lambda done: (fractions.append(done), has_begun.set()))
    thread.join()
    assert 0 < fractions[-1] < 1
    assert np.isfinite(MODEL.score(LONG[:9])).all()


def test_a_forked_process_can_use_the_model_and_end():
    code = """import os, sys, permlens
model = permlens.Model()
first = model.score(["a city"] * 20)
if os.fork() == 0:
    sys.exit(int((model.score(["a city"] * 20) != first).any()))
sys.exit(os.waitstatus_to_exitcode(os.wait()[1]))"""
    subprocess.run([sys.executable, "-c", code], check=True, timeout=60)


@pytest.mark.parametrize(
    ("error", "cause", "call"),
    [
        (ValueError, "no model folder", lambda: permlens.Model("/no/such folder")),
        (ValueError, "NUL", lambda: permlens.Model("a\0b")),
        (TypeError, "str, bytes or os.PathLike", lambda: permlens.Model(3)),
        (ValueError, "empty", lambda: MODEL.run("")),
        (ValueError, "surrogate", lambda: MODEL.run("\ud800")),
        (ValueError, "vocabulary", lambda: MODEL.run([10**6])),
        (ValueError, "negative", lambda: MODEL.run([-1])),
        (TypeError, "whole number", lambda: MODEL.run([[1, 2]])),
        (ValueError, "from 0 to 1", lambda: MODEL.run([5, 6], [1, 2])),
        (ValueError, "1 step", lambda: MODEL.run([5, 6], [1])),
        (ValueError, "1024", lambda: MODEL.run([5] * 1025)),
        (ValueError, "3×3", lambda: MODEL.run([5, 6], mask=np.eye(3))),
        (ValueError, "index 30", lambda: MODEL.score(["a city"] * 30 + [""])),
        (ValueError, "2 texts, but 3 orders", lambda: MODEL.score(["a", "b"], [[0]] * 3)),
        (ValueError, "no probability", lambda: loaded("bert").score(["a city"])),
        (ValueError, "order", lambda: loaded("gpt2").run([3, 4], [1, 0])),
    ],
)
def test_bad_input_names_its_cause(error, cause, call):
    with pytest.raises(error, match=cause):
        call()


def test_an_inner_list_is_a_tie():
    expected = cases("ties.json")[3]
    tied, in_turn = [2, 3, 4, [0, 1]], [2, 3, 4, 0, 1]
    totals = [sum(expected["at_once"]), sum(expected["in_turn"])]
    text = "New York is a city"
    assert MODEL.run(text, tied, predict=2).log_prob == pytest.approx(totals[0], abs=1e-4)
    assert MODEL.score(text, [tied, in_turn], predict=2) == pytest.approx(totals, abs=1e-4)
    mask = permlens.perm_mask([2, [0, 4], 1, 3])
    assert mask[0].tolist() == mask[4].tolist() == [1, 1, 0, 1, 1]
    report = permlens.check(mask, targets=[0, 4, 1, 3], order=[2, [0, 4], 1, 3])
    assert (report.verdict, report.groups) == ("partial", [[2], [0, 4], [1], [3]])
    with pytest.raises(ValueError, match="at least one position"):
        permlens.perm_mask([0, [], 1])
