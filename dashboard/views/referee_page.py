"""Every finding."""

import streamlit as st

from dashboard import address, games, lists, markup, words


def show() -> None:
    markup.heading(
        "Referee", "Reneges, illegal play and scoring slips. A suggested correction is never applied for you.", "h1"
    )
    findings = games.ask("findings")
    if findings.is_empty():
        overview = games.overview_or_stop()
        cards = "" if overview["games_with_cards"] else " Reneges show only in games recorded card by card."
        markup.empty(
            "Nothing to report", f"The referee found no fault in {words.counted(overview['games'], 'game')}.{cards}"
        )
        return
    for column, key, label in zip(
        st.columns(3), ("severity", "code", "player"), ("Severity", "Finding", "Player"), strict=True
    ):
        counts = dict(findings[key].drop_nulls().value_counts().sort(key).iter_rows())
        with column:
            options = {None: "All"} | {
                value: f"{value.replace('-', ' ') if key == 'code' else value} ({count:,})"
                for value, count in counts.items()
            }
            if chosen := address.select(label, f"only_{key}", list(options), None, options.__getitem__):
                findings = findings.filter(**{key: chosen})
    findings = findings.sort("severity", maintain_order=True)
    markup.quiet(words.counted(len(findings), "finding"), ", errors first.")
    lists.findings_list(findings.head(lists.shown_so_far("findings")).iter_rows(named=True))
    lists.offer_more("findings", len(findings))
    lists.download(findings, "findings")


show()
