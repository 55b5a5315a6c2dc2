"""The peers, as their users would call them. Run as a script: peers.py NAME FILE."""

import sys
from typing import Any


def scikit_learn(frame: Any) -> float:
    from sklearn.metrics import cohen_kappa_score

    return float(cohen_kappa_score(frame.iloc[:, 0], frame.iloc[:, 1]))


def statsmodels(frame: Any) -> float:
    import pandas
    from statsmodels.stats.inter_rater import cohens_kappa

    return float(cohens_kappa(pandas.crosstab(frame.iloc[:, 0], frame.iloc[:, 1])).kappa)


def coded(frame: Any) -> Any:
    """Raters by units, with a number for each label and NaN for a gap."""
    import pandas

    codes = pandas.factorize(frame.to_numpy().ravel())[0].reshape(frame.shape).T.astype(float)
    codes[codes < 0] = float("nan")
    return codes


def alpha(codes: Any) -> float:
    import krippendorff

    return float(krippendorff.alpha(codes, level_of_measurement="nominal"))


def irrcac(frame: Any) -> float:
    import pandas
    from irrCAC.raw import CAC

    # It cannot sort words among gaps, so it gets numbers.
    return float(CAC(pandas.DataFrame(coded(frame).T)).krippendorff()["est"]["coefficient_value"])


PEERS = {
    "scikit-learn": scikit_learn,
    "statsmodels": statsmodels,
    "krippendorff": lambda frame: alpha(coded(frame)),
    "irrCAC": irrcac,
}


def read(path: object) -> Any:
    import pandas

    return pandas.read_csv(str(path), index_col=0)


if __name__ == "__main__":
    print(PEERS[sys.argv[1]](read(sys.argv[2])))
