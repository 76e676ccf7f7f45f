import base64
import json
import subprocess

import numpy as np
import pytest
from planted import causal, softmax

import permlens

PIECES = ["<|im_start|>", "New", "ĠYork", "Ġ", "ä½łå¥½", "Ċ"]


def weights(mask=None, layers=3, heads=2):
    mask = causal(len(PIECES)) if mask is None else mask
    scores = np.random.default_rng(0).normal(size=(layers, heads, *mask.shape))
    return softmax(np.where(mask, scores, -np.inf)).astype(np.float32)


def saved(folder, kind=None, **options):
    permlens.figure(kind, **options).save(folder / "a.permlens", force=True)
    return json.loads((folder / "a.permlens").read_text())


def run(*words):
    return subprocess.run(["permlens", *words], capture_output=True, text=True, check=False)


def test_every_form_of_attention_gives_the_same_document(tmp_path):
    given = weights()
    document = saved(tmp_path, attention=given, tokens=PIECES)
    labels = [token["label"] for token in document["tokens"]]
    assert labels == ["<|im_start|>", "New", "York", "␣", "你好", "↵"]
    stored = np.frombuffer(base64.b64decode(document["input"]["attention"]["weights"]), "<f4")
    assert (
        stored == np.concatenate([given[:, :, row, : row + 1].ravel() for row in range(6)])
    ).all()

    np.save(tmp_path / "batch.npy", np.asfortranarray(given[:, None]))
    np.savez(tmp_path / "zipped.npz", attention=given)
    (tmp_path / "tokens.txt").write_text("\r\n".join([*PIECES, "", ""]), "utf-8-sig")
    forms = (tuple(given[:, None]), list(given), given[None], given[:, None], given.tolist())
    for form in (*forms, given.astype(float), tmp_path / "batch.npy", str(tmp_path / "zipped.npz")):
        assert saved(tmp_path, attention=form, tokens=tmp_path / "tokens.txt") == document
    files = ("--attention", tmp_path / "batch.npy", "--tokens", tmp_path / "tokens.txt")
    assert run("export", *files, "-o", tmp_path / "b.permlens").returncode == 0
    assert json.loads((tmp_path / "b.permlens").read_text()) == document


def test_a_figure_shows_the_numbers_that_were_given(tmp_path):
    given = weights()
    permlens.figure(attention=given, tokens=PIECES, layer=2, head=1).save(tmp_path / "a.pdf")
    text = subprocess.check_output(["pdftotext", tmp_path / "a.pdf", "-"], text=True)
    for weight in given[2, 1, 5]:
        assert f"{weight:.2f}".lstrip("0") in text
    for kind in ("attention", "masks", "heads", "flow"):
        for suffix in ("png", "svg", "tex", "pptx", "html"):
            permlens.figure(kind, attention=given).save(tmp_path / f"{kind}.{suffix}")
            assert (tmp_path / f"{kind}.{suffix}").stat().st_size > 1000
    assert "ĠYork" in permlens.show(attention=given, tokens=PIECES)._repr_html_()


@pytest.mark.parametrize(("ahead", "status"), [(0, 0), (1, 1)])
def test_check_judges_what_any_head_reads(tmp_path, ahead, status):
    given = weights()
    given[1, 1] = weights(causal(6, ahead))[1, 1]
    saved(tmp_path, "flow", attention=given, family="causal")
    assert run("check", tmp_path / "a.permlens").returncode == status


def test_too_many_weights_are_drawn_but_not_saved(tmp_path):
    many = np.broadcast_to(np.float32(1 / 200), (30, 9, 200, 200))
    figure = permlens.figure(attention=many)
    assert figure._repr_png_().startswith(b"\x89PNG")
    with pytest.raises(ValueError, match=r"up to 10 million .* 10\.8 million"):
        figure.save(tmp_path / "a.permlens")


@pytest.mark.parametrize(
    ("cause", "options"),
    [
        ("eager", {"attention": (None, None)}),
        ("eager", {"attention": None, "tokens": PIECES}),
        ("batch of 2", {"attention": (weights()[:2], weights()[:2])}),
        ("two streams", {"attention": [(weights(), weights())]}),
        ("no cache", {"attention": weights()[:, :, -1:]}),
        ("after the softmax", {"attention": weights() - 1}),
        ("NaN", {"attention": weights() * np.nan}),
        ("1024 tokens", {"attention": np.broadcast_to(0.5, (80, 64, 4096, 4096))}),
        ("6 rows, but the list of tokens has 5", {"attention": weights(), "tokens": PIECES[1:]}),
        ("from 0 to 2", {"attention": weights(), "layer": 3}),
        ("stands in for text", {"attention": weights(), "text": "a b"}),
        ("does not run", {"attention": weights(), "order": [5, 4, 3, 2, 1, 0]}),
        ("does not run", {"attention": weights(), "without_heads": [(0, 0)]}),
        *(
            ("does not run", {"attention": weights(), "kind": kind})
            for kind in ("steps", "wiring", "orders", "compare")
        ),
    ],
)
def test_what_cannot_be_drawn_names_its_cause(cause, options):
    with pytest.raises(ValueError, match=cause):
        permlens.figure(**options)
