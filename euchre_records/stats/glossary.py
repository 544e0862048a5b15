"""The docs' glossary, from the catalogue: `python -m euchre_records.stats.glossary > docs/glossary.md`."""

from euchre_records.stats.catalogue import DIMENSIONS, METRICS


def markdown() -> str:
    metrics = [f"| `{metric.name}` | {metric.needs} | {metric.help} |" for metric in METRICS.values()]
    lines = [
        "# Glossary",
        "",
        "Generated from the catalogue of metrics. *Needs* is the depth of record that a metric takes.",
        "",
        *("| Metric | Needs | Meaning |", "|---|---|---|", *metrics),
        "",
        *("| Dimension | Meaning |", "|---|---|", *(f"| `{name}` | {text} |" for name, text in DIMENSIONS.items())),
    ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    print(markdown(), end="")
