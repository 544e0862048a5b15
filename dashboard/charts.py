"""Charts. Names are only ever data here, never field names or expressions."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import polars as pl
import streamlit as st
from altair.utils.schemapi import disable_debug_mode

from dashboard import words

# Mid tones, which stand out on both the light and the dark page.
GREEN, AMBER, GREY = "#2f9e6e", "#d9822b", "#8d9490"


# Altair checks each part of a chart against the whole Vega-Lite schema, which takes longer than drawing it.
disable_debug_mode()


def _draw(chart: Any, height: int) -> None:
    sized = chart.properties(height=height, usermeta={"embedOptions": {"actions": False}})
    spec = sized.to_dict(validate=False)
    spec.pop("config", None)  # Altair's default size
    st.vega_lite_chart(spec, width="stretch")


def _points(table: pl.DataFrame, metric: str, **more: Any) -> pl.DataFrame:
    rows = table.drop_nulls(metric)
    bounds = {end: pl.col(f"{metric}_{end}" if f"{metric}_{end}" in rows else metric) for end in ("low", "high")}
    text = [
        f"{words.number(metric, row[metric])} ({words.doubt(metric, row)})".removesuffix(" ()")
        for row in rows.iter_rows(named=True)
    ]
    return rows.select(value=metric, **bounds, figure=pl.Series(text, dtype=pl.String), **more)


def _axis(metric: str) -> alt.Axis:
    return alt.Axis(title=words.LABELS[metric], format="%" if words.is_share(metric) else "~g", tickCount=5)


def _colours(names: Sequence[str], colours: Sequence[str]) -> alt.Color:
    legend = alt.Legend(title=None, orient="top", labelLimit=220) if len(names) > 1 else None
    return alt.Color("who:N", scale=alt.Scale(domain=list(names), range=list(colours)), legend=legend)


def _zero(channel: str) -> Any:
    return alt.Chart().mark_rule(color=GREY, strokeDash=[3, 3]).encode(**{channel: alt.datum(0)})


def ranges(table: pl.DataFrame, metric: str, label: pl.Expr) -> None:
    """A row for each name: a dot on its interval, or a bar for a count."""
    points = _points(table, metric, name=label)
    if points.is_empty():
        return
    base = alt.Chart(points).encode(
        y=alt.Y("name:N", sort=None, title=None, axis=alt.Axis(labelLimit=150, labelOverlap=False, labelFlush=False)),
        tooltip=[alt.Tooltip("name:N", title=" "), alt.Tooltip("figure:N", title=words.LABELS[metric])],
    )
    if f"{metric}_low" in table:
        line = base.mark_rule(color=GREEN, strokeWidth=5, opacity=0.35, strokeCap="round").encode(
            x="low:Q", x2="high:Q"
        )
        dots = base.mark_circle(color=GREEN, size=90, opacity=1).encode(
            x=alt.X("value:Q", axis=_axis(metric), title=words.LABELS[metric])
        )
        chart = dots + line if words.is_share(metric) else dots + line + _zero("x")
    else:
        chart = base.mark_bar(color=GREEN, cornerRadiusEnd=3).encode(x=alt.X("value:Q", axis=_axis(metric)))
    _draw(chart, 30 * len(points) + 60)


def side_by_side(tables: dict[str, pl.DataFrame], metric: str, dimension: str) -> None:
    """Players beside the league, which comes last, across the values of a dimension."""
    points = pl.concat(_points(table, metric, name=pl.col(dimension), who=pl.lit(who)) for who, table in tables.items())
    order = list(tables.values())[-1][dimension].to_list()
    base = alt.Chart(points).encode(
        x=alt.X("name:N", sort=order, title=None, axis=alt.Axis(labelAngle=0)),
        xOffset=alt.XOffset("who:N", sort=list(tables)),
        color=_colours(list(tables), [*(GREEN, AMBER)[: len(tables) - 1], GREY]),
        tooltip=[alt.Tooltip("who:N", title=" "), alt.Tooltip("figure:N", title=words.LABELS[metric])],
    )
    bars = base.mark_bar(opacity=0.55, cornerRadiusEnd=3).encode(y=alt.Y("value:Q", axis=_axis(metric)))
    _draw(bars + base.mark_rule(strokeWidth=2).encode(y="low:Q", y2="high:Q"), 260)


def over_time(history: pl.DataFrame, names: Sequence[str]) -> None:
    points = _points(history, "rating", day=pl.col("date").cast(pl.String), who=pl.col("player"))
    base = alt.Chart(points).encode(
        x=alt.X("day:T", title=None, scale=alt.Scale(type="utc"), axis=alt.Axis(tickCount=6)),
        color=_colours(names, (GREEN, AMBER)),
    )
    line = base.mark_line(point=True).encode(
        y=alt.Y("value:Q", axis=_axis("rating")),
        tooltip=[alt.Tooltip("who:N", title=" "), alt.Tooltip("figure:N", title="Rating")],
    )
    _draw(line + base.mark_area(opacity=0.15).encode(y="low:Q", y2="high:Q") + _zero("y"), 260)


def luck_and_skill(table: pl.DataFrame, names: Sequence[str]) -> None:
    points = _points(
        table, "adjusted_margin", name=pl.col("player"), luck=pl.col("luck"), chosen=pl.col("player").is_in(names)
    )
    base = alt.Chart(points).encode(
        x=alt.X("luck:Q", axis=_axis("luck"), scale=alt.Scale(padding=30)),
        y=alt.Y("value:Q", axis=_axis("adjusted_margin"), scale=alt.Scale(padding=20)),
        color=alt.Color("chosen:N", scale=alt.Scale(domain=[True, False], range=[GREEN, GREY]), legend=None),
        tooltip=[
            alt.Tooltip("name:N", title=" "),
            alt.Tooltip("figure:N", title="Without luck"),
            alt.Tooltip("luck:Q", format="+.1f"),
        ],
    )
    labels = base.mark_text(dy=-12, limit=110).encode(text="name:N")
    _draw(
        base.mark_circle(size=110, opacity=1)
        + (labels if len(points) <= 16 else labels.transform_filter("datum.chosen"))
        + _zero("x")
        + _zero("y"),
        320,
    )


def heatmap(
    table: pl.DataFrame, metric: str, down: pl.Expr, across: pl.Expr, order: Sequence[str] | None = None
) -> None:
    points = _points(table, metric, down=down, across=across)
    if points.is_empty():
        return
    if metric in ("synergy", "margin"):
        reach = max(1.0, *points["value"].abs())
        scale = alt.Scale(domain=[-reach, 0, reach], range=[AMBER, "rgba(141,148,144,0.18)", GREEN], interpolate="rgb")
    else:
        scale = alt.Scale(range=["rgba(47,158,110,0.1)", GREEN], interpolate="rgb")
    sort = list(order) if order else None
    legend = alt.Legend(title=words.LABELS[metric], orient="bottom", format="%" if words.is_share(metric) else "~g")
    chart = (
        alt.Chart(points)
        .mark_rect(cornerRadius=3)
        .encode(
            x=alt.X(
                "across:N",
                sort=sort,
                title=None,
                scale=alt.Scale(paddingInner=0.08),
                axis=alt.Axis(
                    orient="top",
                    labelAngle=-45 if points["across"].n_unique() > 4 else 0,
                    labelOverlap=False,
                    labelLimit=90,
                ),
            ),
            y=alt.Y(
                "down:N",
                sort=sort,
                title=None,
                scale=alt.Scale(paddingInner=0.08),
                axis=alt.Axis(labelOverlap=False, labelFlush=False, labelLimit=110),
            ),
            color=alt.Color("value:Q", scale=scale, legend=legend),
            tooltip=[
                alt.Tooltip("down:N", title=" "),
                alt.Tooltip("across:N", title="  "),
                alt.Tooltip("figure:N", title=words.LABELS[metric]),
            ],
        )
    )
    _draw(chart, 26 * points["down"].n_unique() + 150)


def _by_hand(points: pl.DataFrame) -> Any:
    return alt.Chart(points).encode(
        x=alt.X("hand:Q", title="After hand", axis=alt.Axis(format="d", tickMinStep=1), scale=alt.Scale(nice=False))
    )


def scores(running: Sequence[tuple[int, int] | None], sides: Sequence[str]) -> None:
    points = pl.DataFrame(
        [(hand, sides[side], score[side]) for hand, score in enumerate(running) if score for side in (0, 1)],
        ["hand", "who", "points"],
        orient="row",
    )
    line = _by_hand(points).mark_line(point=True)
    _draw(
        line.encode(
            y=alt.Y("points:Q", title="Score"), color=_colours(sides, (GREEN, AMBER)), tooltip=["hand:Q", "points:Q"]
        ),
        280,
    )


def chances(through: Sequence[float | None]) -> None:
    points = pl.DataFrame({"hand": range(len(through)), "chance": through, "even": 0.5}).drop_nulls()
    y = alt.Y(
        "chance:Q", title="Chance of winning", axis=alt.Axis(format="%", tickCount=4), scale=alt.Scale(domain=[0, 1])
    )
    base = _by_hand(points).encode(y=y, tooltip=["hand:Q", alt.Tooltip("chance:Q", format=".0%")])
    _draw(
        base.mark_line(color=GREEN, point={"color": GREEN})
        + base.mark_area(color=GREEN, opacity=0.15).encode(y2="even:Q"),
        280,
    )
