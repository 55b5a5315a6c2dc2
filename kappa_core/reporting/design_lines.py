"""What the design means for the headline: whose agreement it is, and what its interval allows."""

from collections.abc import Iterator

from ..messages import Fixed, Message, Phrase, Quoted
from ..ratings import Design
from ..statistics.clusters import Clustering
from .finding import Finding, Findings


def cast_lines(finding: Finding) -> Iterator[Phrase]:
    design, raters = finding.answers.design, Quoted(finding.analysis.ratings.raters)
    if design.headline == "self":
        yield Message(
            "This is intra-rater agreement: that of one rater across the occasions {occasions}.",
            occasions=raters,
        )
    elif design.headline == "pair":
        yield Message(
            "With fewer than two people, this is the agreement between {raters}.", raters=raters
        )
    elif design.headline == "models":
        yield Message(
            "With fewer than two people, this is the agreement between the models {raters}.",
            raters=raters,
        )
    elif others := [*design.models, *filter(None, [design.reference])]:
        yield Message("This is the raters' agreement, without {names}.", names=Quoted(others))
    if finding.answers.has_parts("occasion"):
        yield Message(
            "The estimate covers {count} occasions, and counts a unit once on each.",
            count=len(finding.answers.subsets["occasion"]),
        )


def cluster_line(design: Design, clustering: Clustering | None) -> Phrase | None:
    if clustering is None:
        return None
    count = clustering.clusters
    column = Quoted(design.cluster)
    if design.cluster and count == 1:
        return Message(
            "The units come from one cluster ({column}), which is too few for an interval.",
            column=column,
        )
    if design.cluster:
        return Message(
            "Intervals allow for the units coming from {count} clusters ({column}).",
            count=count,
            column=column,
        )
    if count == 1:
        return Message("One unit, rated again and again, is too few for an interval.")
    return Message("Intervals allow for the same {count} units being rated again.", count=count)


def effect_line(clustering: Clustering | None) -> Phrase | None:
    if clustering is None or clustering.design_effect is None:
        return None
    return Message("The design effect was {effect}.", effect=Fixed(clustering.design_effect, 2))


def design_lines(finding: Finding) -> list[Phrase]:
    clusters = cluster_line(finding.answers.design, finding.analysis.clustering)
    return [*cast_lines(finding), *filter(None, [clusters])]


def shared_design(findings: Findings) -> list[Phrase]:
    """What holds for several variables. Where their clusters differ, it gives no number of them."""
    results = findings.results
    casts = [{str(line): line for line in cast_lines(each)} for each in results]
    lines = [line for text, line in casts[0].items() if all(text in cast for cast in casts)]
    if any(len(cast) > len(lines) for cast in casts):
        lines.append(Message("Each variable's own report says whose agreement its value is."))
    clusters = [cluster_line(each.answers.design, each.analysis.clustering) for each in results]
    if len(set(map(str, clusters))) > 1:
        return [*lines, Message("Intervals allow for clusters of units.")]
    return [*lines, *filter(None, clusters[:1])]
