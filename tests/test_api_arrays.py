import pytest

import kappa_core

np = pytest.importorskip("numpy")
pd = pytest.importorskip("pandas")

FIRST = ["yes"] * 50 + ["no"] * 50
SECOND = ["yes"] * 40 + ["no"] * 10 + ["yes"] * 5 + ["no"] * 45


def test_arrays_series_and_frames_give_the_matrixs_kappa():
    first, second = pd.Series(FIRST, name="a"), pd.Series(SECOND, name="b", dtype="category")
    results = [
        kappa_core.cohen_kappa(np.array([[40, 10], [5, 45]])),
        kappa_core.cohen_kappa(np.array([[40.0, 10], [5, 45]], dtype="float32")),
        kappa_core.cohen_kappa(pd.DataFrame([[40, 10], [5, 45]])),
        kappa_core.cohen_kappa(np.array(FIRST), np.array(SECOND)),
        kappa_core.cohen_kappa(first, second),
        kappa_core.cohen_kappa(pd.crosstab(first, second)[["yes", "no"]]),
        kappa_core.cohen_kappa(pd.crosstab(first, second, margins=True)),
        kappa_core.cohen_kappa(pd.crosstab(first == "yes", second == "yes")),
        kappa_core.analyze(pd.DataFrame({"a": first, "b": second})).results[0],
        kappa_core.analyze(pd.crosstab(first, second)).results[0],
        kappa_core.analyze(np.array([[40, 10], [5, 45]])).results[0],
    ]
    assert [(round(r.estimate, 9), r.units) for r in results] == [(0.7, 100)] * len(results)


def test_pandas_missing_values_are_gaps():
    frame = pd.DataFrame({"a": [1, 2, None, 1], "b": [1, 2, 2, 1]}, dtype="Int64")
    result = kappa_core.krippendorff_alpha(frame)
    assert (result.estimate, result.units) == (1, 3)


def test_series_in_different_orders_are_not_paired_by_position():
    first = pd.Series(FIRST)
    with pytest.raises(kappa_core.KappaError, match="different orders"):
        kappa_core.cohen_kappa(first, first[::-1])


def test_a_frames_column_numbers_are_not_a_unit():
    codes = np.array([FIRST, SECOND]).T == "yes"
    for frame in (pd.DataFrame(codes.astype(int)), pd.DataFrame(codes.astype(int), columns=[1, 0])):
        (result,) = kappa_core.analyze(frame).results
        assert (round(result.estimate, 9), result.units) == (0.7, 100)


def test_single_and_double_precision_agree():
    scores = [0.1, 0.2, 0.3]
    assert kappa_core.cohen_kappa(np.array(scores, "float32"), np.array(scores)).estimate == 1
