"""Estimates are those of statsmodels 0.15.0, scikit-learn 1.9.1 and pingouin 0.7.0.

Intervals come from a separate, literal implementation. Its influences differentiate scikit-learn's
kappa, and its jackknife calls pingouin once for each cluster.
"""

import pytest

from kappa_core import File, analyze
from tests.studies import coded, eyes, interviews, table

from .support import estimates, figures, limits, near, notices, offer, result, results, rows_of

EYES = eyes()
SEGMENTS = interviews()
WIDE = table("interview segment coder_1 coder_2", SEGMENTS)
CLUSTERED, INDEPENDENT = (0.682569, 0.354223, 0.869391), (0.682569, 0.584352, 0.76257)


def stacked(rows):
    return [[*ids, who, label] for *ids, a, b in rows for who, label in (("A", a), ("B", b))]


def in_groups(**matrices):
    rows = [
        [name, "yn"[a], "yn"[b]]
        for name, matrix in matrices.items()
        for a, counts in enumerate(matrix)
        for b, count in enumerate(counts)
        for _ in range(count)
    ]
    return table("id site rater1 rater2", [[at, *row] for at, row in enumerate(rows)])


@pytest.mark.parametrize(
    "source",
    [
        WIDE,
        table("conv segment coder_1 coder_2", SEGMENTS),
        table(
            "id interview coder_1 coder_2",
            [[f"s{n}", i, *r] for n, (i, _, *r) in enumerate(SEGMENTS)],
        ),
        table("interview segment coder label", stacked(SEGMENTS)),
        table("segment interview coder label", stacked([[s, i, *r] for i, s, *r in SEGMENTS])),
        table("interview id coder label", stacked([[i, f"{i}-{s}", *r] for i, s, *r in SEGMENTS])),
        [
            File(
                f"{name}.csv", table("interview segment label", [[*r[:2], r[at]] for r in SEGMENTS])
            )
            for at, name in ((2, "A"), (3, "B"))
        ],
    ],
    ids=["wide", "unhinted", "own ids", "long", "inner first", "long, own ids", "files"],
)
def test_segments_in_interviews_are_clusters_by_default(source):
    found = result(source)
    assert figures(found) == near(CLUSTERED)
    assert found["clusters"] == pytest.approx({"count": 12, "design_effect": 7.241068}, abs=1e-4)
    assert "12 clusters" in found["paragraph"]
    assert figures(result(source, **offer(source, "clusters"))) == near(INDEPENDENT)


@pytest.mark.parametrize(
    "source",
    [
        table("interview segment coder_1 coder_2", interviews(count=5)),
        table("interview segment coder label", stacked(interviews(count=5))),
        table(
            "id patient_age coder_1 coder_2",
            [[f"s{n}", i, *r] for n, (i, _, *r) in enumerate(SEGMENTS)],
        ),
        table("site patient coder_1 coder_2", interviews(count=2, segments=40)),
    ],
    ids=["five", "five, long", "a covariate", "numbers that restart"],
)
def test_no_clusters_are_assumed_where_the_data_do_not_show_them(source):
    assert "clusters" not in result(source)


def test_a_role_that_the_user_gave_is_kept_and_the_cluster_is_offered():
    roles = {"interview": "unit", "segment": "unit"}
    assert figures(result(WIDE, roles=roles)) == near(INDEPENDENT)
    assert offer(WIDE, "likely_cluster", roles=roles) == {"roles": {"interview": "cluster"}}
    assert "clusters" not in result(WIDE, roles={"interview": "ignored"})


def test_clustered_data_get_no_p_value_and_a_plan_for_more_clusters():
    found, alone = (result(WIDE, plan_width=0.2, no_clusters=flag) for flag in (False, True))
    assert found["coefficients"]["cohen"]["p"] is found["diagnostics"]["bowker"]["p"] is None
    assert found["plan"]["for_width"] == pytest.approx(7.24 * alone["plan"]["for_width"], rel=0.15)
    expected, plain = (result(WIDE, plan_kappa=0.7, no_clusters=flag) for flag in (False, True))
    assert expected["plan"]["for_width"] > 6 * plain["plan"]["for_width"]


def test_a_pooled_kappa_and_a_pair_of_raters_allow_for_clusters():
    # Two copies of one code pool to that code.
    rows = [[i, s, *[int(label == "cost") for label in pair * 2]] for i, s, *pair in SEGMENTS]
    report = analyze(table("interview segment x_A x_B y_A y_B", rows)).to_dict()
    assert report["pooled"]["clusters"] == near(report["results"][0]["clusters"])
    alone = analyze(table("interview segment x_A x_B y_A y_B", rows), no_clusters=True).to_dict()
    assert limits(report["pooled"])[0] < limits(alone["pooled"])[0] - 0.05
    three = table("interview segment coder_1 coder_2 coder_3", [[*r, r[2]] for r in SEGMENTS])
    assert figures(result(three)["diagnostics"]["rater_pairs"][0]) == near(CLUSTERED)


def test_groups_are_offered_and_then_compared():
    text = in_groups(north=[[40, 10], [5, 45]], south=[[20, 8], [7, 15]])
    assert "groups" not in result(text)
    found = result(text, **offer(text, "likely_group"))
    assert figures(found["groups"]["north"]) == near((0.7, 0.534640, 0.813794))
    (difference,) = found["differences"]
    assert (difference["first"], difference["paired"]) == ("north", False)
    assert figures(difference) == near((0.305816, 0.030212, 0.604668))


def test_among_many_groups_the_user_picks_a_pair():
    text = in_groups(**{name: [[9, at], [1, 9]] for at, name in enumerate("abcdef")})
    roles = {"site": "group"}
    assert "minus" not in result(text, roles=roles)["paragraph"]
    assert "“e” minus “b”" in result(text, roles=roles, compare=["e", "b"])["paragraph"]
    assert "idle_option" in notices(text, roles=roles, compare=["e", "z"])


def test_a_group_with_one_category_has_no_value_and_spoils_nothing():
    text = in_groups(north=[[40, 10], [5, 45]], south=[[9, 0], [0, 0]])
    found = result(text, roles={"site": "group"})
    assert estimates(found["groups"]) == {"north": near(0.7), "south": None}
    assert found["differences"][0]["interval"] is None


def test_both_eyes_on_two_occasions_at_two_sites():
    grade, thickness = results(EYES, **offer(EYES, "likely_group"))
    assert (grade["estimate"], thickness["estimate"]) == near((0.658212, 0.939031))
    assert grade["clusters"]["count"] == 45
    parts = {"North": 0.661074, "South": 0.617215, "1": 0.653147, "2": 0.662564}
    assert estimates(grade["groups"]) == near(parts)
    parts = {"North": 0.933372, "South": 0.914481, "1": 0.939832, "2": 0.938861}
    assert estimates(thickness["groups"]) == near(parts)
    assert [(d["of"], d["paired"]) for d in grade["differences"]] == [
        ("groups", False),
        ("occasions", True),
    ]
    assert estimates(grade["within_raters"]) == near(
        {"R1": 0.739707, "R2": 0.509091, "R3": 0.625062}
    )
    assert figures(thickness["within_raters"]["R1"]) == near((0.980029, 0.965855, 0.988355))
    assert thickness["measurement"]["sem"]["estimate"] == near(9.187311)
    assert thickness["diagnostics"]["rater_apart"] == "R3"


def test_each_variable_is_compared_at_its_own_level():
    grade, _ = results(EYES, level_of={"grade": "ordinal"})
    assert grade["within_raters"]["R2"]["estimate"] == near(0.826868)


def test_occasions_side_by_side_are_found_too():
    rows = rows_of(EYES)
    wide = [
        [*rows[at][1:4], *(row[5] for row in rows[at : at + 3])] for at in range(0, len(rows), 3)
    ]
    found = result(table("patient eye session rater1 rater2 rater3", wide))
    assert found["clusters"]["count"] == 45
    assert found["within_raters"]["rater1"]["estimate"] == near(0.739707)


def test_without_clusters_a_unit_seen_again_is_still_one_unit():
    grade, _ = results(EYES, no_clusters=True)
    assert (grade["units"], grade["clusters"]["count"]) == (180, 90)


@pytest.mark.parametrize("with_rater", [False, True])
def test_with_one_rater_the_headline_is_intra_rater(with_rater):
    kept = [1, 2, 3, 4, 5] if with_rater else [1, 2, 3, 5]
    header = " ".join(EYES.splitlines()[0].split(",")[at] for at in kept)
    rows = [[row[at] for at in kept] for row in rows_of(EYES) if row[4] == "R1"]
    found = result(table(header, rows), roles={"session": "occasion"})
    assert (found["headline_of"], found["estimate"]) == ("self", near(0.739707))
    assert "intra-rater" in found["paragraph"]


def test_rounds_on_new_units_are_groups_and_not_occasions():
    rows = [[f"u{at}", 1 + at // 40, *row] for at, row in enumerate(coded(1, "abc"))]
    text = table("id round rater1 rater2", rows)
    assert offer(text, "likely_group") == {"roles": {"round": "group"}}
    said = notices(text, roles={"round": "occasion"})["role_not_applied"]["message"]
    assert "No rater rated a unit on two occasions" in said


def test_a_plan_gives_the_same_report_again():
    first = analyze(EYES, roles={"site": "group"}).to_dict()
    assert analyze(EYES, reading=first["reading"]).to_dict()["results"] == first["results"]


def test_roles_that_cannot_apply_get_a_notice():
    counts = "site,rater1,rater2,count\nn,a,a,9\nn,a,b,2\ns,b,b,8\ns,b,a,1"
    assert "hold counts" in notices(counts, roles={"site": "group"})["role_not_applied"]["message"]
    one = in_groups(north=[[40, 10], [5, 45]])
    assert "have 1" in notices(one, roles={"site": "group"})["role_not_applied"]["message"]
    assert result(one, roles={"site": "cluster"})["interval"] is None
    assert "idle_option" in notices(one, no_clusters=True)


def test_a_matrix_gets_none_of_it():
    asked = {"reference", "models", "groups", "differences", "clusters", "measurement"}
    assert asked.isdisjoint(result("40,10\n5,45"))


def test_groups_that_hold_the_same_ids_are_pointed_out():
    rows = [[f"u{at % 40}", "xy"[at // 40], *row] for at, row in enumerate(coded(1, "abc"))]
    found = notices(table("id site rater1 rater2", rows), roles={"site": "group", "id": "unit"})
    assert found["ids_across_groups"]["message"].startswith("40 ids")
