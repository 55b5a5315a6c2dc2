"""What each coefficient is called, and which work to cite for it."""

from typing import NamedTuple

from ..analysis import ICC_FORMS, Analysis
from ..messages import Fixed, Joined, Message, Phrase, Value


class Name(NamedTuple):
    plain: Phrase
    sources: tuple[str, ...]  # keys of REFERENCES
    weighted: Phrase | None = None  # where weights give the coefficient another name


_ICC_SOURCES = ("shrout_fleiss", "mcgraw_wong")
NAMES = {
    "percent": Name(Message("Percent agreement"), ()),
    "cohen": Name(Message("Cohen's kappa"), ("cohen",)),
    "scott": Name(Message("Scott's pi"), ("scott",)),
    "fleiss": Name(Message("Fleiss' kappa"), ("fleiss_1971",)),
    "conger": Name(Message("Conger's kappa"), ("conger",)),
    "light": Name(Message("Light's kappa"), ("light",)),
    "krippendorff": Name(Message("Krippendorff's alpha"), ("krippendorff",)),
    "gwet": Name(Message("Gwet's AC1"), ("gwet",), Message("Gwet's AC2")),
    "brennan_prediger": Name(Message("Brennan–Prediger coefficient"), ("brennan_prediger",)),
    "icc1": Name(Message("ICC(1,1)"), _ICC_SOURCES),
    "icc2": Name(Message("ICC(2,1)"), _ICC_SOURCES),
    "icc3": Name(Message("ICC(3,1)"), _ICC_SOURCES),
    "icc1k": Name(Message("ICC(1,k)"), _ICC_SOURCES),
    "icc2k": Name(Message("ICC(2,k)"), _ICC_SOURCES),
    "icc3k": Name(Message("ICC(3,k)"), _ICC_SOURCES),
}
ICC_MEANINGS = {
    "icc1": Message("one-way, one rater's score"),
    "icc2": Message("two-way, absolute agreement, one rater's score"),
    "icc3": Message("two-way, consistency, one rater's score"),
    "icc1k": Message("one-way, the raters' average"),
    "icc2k": Message("two-way, absolute agreement, the raters' average"),
    "icc3k": Message("two-way, consistency, the raters' average"),
}
WEIGHT_NAMES = {
    "none": Message("no weights"),
    "linear": Message("linear weights"),
    "quadratic": Message("quadratic weights"),
}
LEVEL_NAMES = {
    "nominal": Message("nominal"),
    "ordinal": Message("ordinal"),
    "interval": Message("interval"),
    "ratio": Message("ratio"),
}

# By the keys of NAMES' sources and of SCALES.
REFERENCES = {
    "brennan_prediger": "Brennan, R. L., & Prediger, D. J. (1981). Coefficient kappa: Some uses, "
    "misuses, and alternatives. Educational and Psychological Measurement, 41(3), 687–699.",
    "cicchetti": "Cicchetti, D. V. (1994). Guidelines, criteria, and rules of thumb for "
    "evaluating normed and standardized assessment instruments in psychology. Psychological "
    "Assessment, 6(4), 284–290.",
    "cohen": "Cohen, J. (1960). A coefficient of agreement for nominal scales. Educational and "
    "Psychological Measurement, 20(1), 37–46.",
    "cohen_1968": "Cohen, J. (1968). Weighted kappa: Nominal scale agreement with provision for "
    "scaled disagreement or partial credit. Psychological Bulletin, 70(4), 213–220.",
    "conger": "Conger, A. J. (1980). Integration and generalization of kappas for multiple "
    "raters. Psychological Bulletin, 88(2), 322–328.",
    "fleiss_1971": "Fleiss, J. L. (1971). Measuring nominal scale agreement among many raters. "
    "Psychological Bulletin, 76(5), 378–382.",
    "fleiss": "Fleiss, J. L. (1981). Statistical methods for rates and proportions (2nd ed.). "
    "Wiley.",
    "fleiss_cohen_everitt": "Fleiss, J. L., Cohen, J., & Everitt, B. S. (1969). Large sample "
    "standard errors of kappa and weighted kappa. Psychological Bulletin, 72(5), 323–327.",
    "gwet": "Gwet, K. L. (2008). Computing inter-rater reliability and its variance in the "
    "presence of high agreement. British Journal of Mathematical and Statistical Psychology, "
    "61(1), 29–48.",
    "koo_li": "Koo, T. K., & Li, M. Y. (2016). A guideline of selecting and reporting intraclass "
    "correlation coefficients for reliability research. Journal of Chiropractic Medicine, 15(2), "
    "155–163.",
    "krippendorff": "Krippendorff, K. (2004). Content analysis: An introduction to its "
    "methodology (2nd ed.). Sage.",
    "landis_koch": "Landis, J. R., & Koch, G. G. (1977). The measurement of observer agreement "
    "for categorical data. Biometrics, 33(1), 159–174.",
    "light": "Light, R. J. (1971). Measures of response agreement for qualitative data: Some "
    "generalizations and alternatives. Psychological Bulletin, 76(5), 365–377.",
    "mcgraw_wong": "McGraw, K. O., & Wong, S. P. (1996). Forming inferences about some intraclass "
    "correlation coefficients. Psychological Methods, 1(1), 30–46.",
    "scott": "Scott, W. A. (1955). Reliability of content analysis: The case of nominal scale "
    "coding. Public Opinion Quarterly, 19(3), 321–325.",
    "shrout_fleiss": "Shrout, P. E., & Fleiss, J. L. (1979). Intraclass correlations: Uses in "
    "assessing rater reliability. Psychological Bulletin, 86(2), 420–428.",
}


def weights_of(analysis: Analysis, measure: str) -> str:
    """The weights that a coefficient takes: none for an ICC, or for alpha at a named level."""
    own = measure in ICC_FORMS or (measure == "krippendorff" and analysis.level)
    return "none" if own else analysis.weights


def name_of(analysis: Analysis, measure: str | None = None) -> Phrase:
    """A coefficient's name, with whatever makes it differ from the plain one."""
    measure = measure or analysis.measure
    name = NAMES[measure]
    if (weights := weights_of(analysis, measure)) != "none":
        return with_detail(name.weighted or name.plain, WEIGHT_NAMES[weights])
    if measure == "krippendorff" and analysis.level and analysis.level != "nominal":
        return with_detail(name.plain, LEVEL_NAMES[analysis.level])
    return name.plain


def with_detail(name: Value, detail: Value) -> Phrase:
    return Joined([name, " (", detail, ")"], "")


def share(value: float | None) -> Value:
    """A proportion as people write it: 0.85, 0.50, 0.335."""
    if value is None:
        return None
    return Fixed(value, 6 if 0.9995 <= value < 1 else 3, fewest=2)


def p_value(p: float | None) -> Value:
    return Joined(["<", 0.001]) if p is not None and p < 0.001 else p


def span(low: float, high: float) -> Phrase:
    return Message("{low} to {high}", low=low, high=high)
