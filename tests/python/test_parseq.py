"""A PARSeq decoder's masks, built as its reference code builds them, and the usual slips."""

import itertools
import re
import warnings

import numpy as np
import pytest
from test_masks import Tensor

import permlens

PERM = [0, 2, 4, 1, 3, 5]  # the start symbol, four characters, the end symbol


def table(perm):
    ranks = np.argsort(perm)
    return ranks[None, :] >= ranks[:, None]


def masks(perm=PERM):
    whole = table(perm)
    return whole[1:, :-1], (whole & ~np.eye(len(perm), dtype=bool))[:-1, :-1]


def additive(mask):
    return np.where(mask, -np.inf, 0)


# From left to right, the two masks are the same.
@pytest.mark.parametrize("characters", list(itertools.permutations(range(1, 5)))[1:])
def test_a_slip_is_named_without_the_order(characters):
    perm = [0, *characters, 5]
    query, content = masks(perm)
    for mask, words in [
        (content, "This is the content mask"),
        (table(perm)[:-1, :-1], "slice [:-1, :-1] or [1:, 1:]"),
        (table(perm)[1:, 1:], "slice [:-1, :-1] or [1:, 1:]"),
        (table(perm).T[1:, :-1], "transposed before it was sliced"),
        (table(perm).T[1:, :-1], "empty"),
        (additive(~query), "hidden and visible swapped"),
    ]:
        assert words in str(permlens.check(mask, "parseq", ones="hidden", empty_row="zero"))


def test_a_slip_in_the_content_mask_is_named():
    query, content = masks()
    for first, second, words in [
        (content, query, "are swapped"),
        (query, content.T, "is transposed"),
        (query, ~content, "is inverted"),
    ]:
        report = permlens.check(
            first, "parseq", content=second, layers=2, order=PERM, ones="hidden", empty_row="zero"
        )
        assert words in str(report)


def test_a_fix_runs_on_a_shared_content_mask_of_another_notation():
    query, content = masks()
    content = additive(content)
    content[2, 3] = 0
    batch = np.stack([query, query])
    advice = str(permlens.check(batch, "parseq", content=content, layers=2)[1])
    exec(re.search(r"Set (content.*?)\. ", advice)[1], {"content": content})
    permlens.assert_no_leak(batch, "parseq", content=content, layers=2)


def test_an_order_may_have_the_symbols_and_differ_by_mask():
    query, other = masks()[0], masks([0, 3, 1, 2, 4, 5])[0]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for order in ([1, 3, 0, 2], permlens.check(query, "parseq").order, PERM):
            permlens.assert_no_leak(query, "parseq", order=order)
        permlens.assert_no_leak([query, other], "parseq", order=[[1, 3, 0, 2], [2, 0, 1, 3]])
    with pytest.warns(match="not the mask of that order"):
        permlens.assert_no_leak(other, "parseq", order=PERM)


def test_what_the_decoder_may_do_with_a_mask_is_left_open():
    query, content = masks()
    with pytest.raises(AssertionError, match="layers=2"):
        permlens.assert_no_leak(query, "parseq", content=content.T)
    with pytest.raises(AssertionError, match='empty_row="uniform"'):
        permlens.assert_no_leak(query, "parseq", content=np.ones_like(content), layers=2)
    with pytest.raises(AssertionError, match='ones="added"'):
        permlens.assert_no_leak(Tensor(query), "parseq")


def test_a_mask_is_drawn_without_naming_the_figure():
    query = masks()[0]
    assert permlens.figure(mask=query, family="parseq")._repr_png_().startswith(b"\x89PNG")
    assert "0: chain, 1: leak" in permlens.check([query, query & False], "parseq")._repr_html_()
    with pytest.raises(TypeError, match="mask="):
        permlens.show(query, family="parseq")
