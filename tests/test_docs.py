"""The examples in the README and the manual run, and give what they show."""

import doctest
import json
import re
import shlex
import shutil

import pytest
from helpers import ROOT

import euchre_records as er
from euchre_records.records.findings import ERRORS, WARNINGS
from euchre_records.stats import glossary

PAGES = {path.name: path for path in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}
TEXTS = {name: path.read_text("utf-8") for name, path in PAGES.items()}
EXAMPLES = {
    name: found
    for name, text in TEXTS.items()
    if (found := re.findall(r"```(console|pycon|json)\n(.*?)```", text, re.DOTALL))
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_examples(name, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "sample_data", "sample_data")
    names = {}
    for kind, text in EXAMPLES[name]:
        if kind == "json":
            assert er.validate(json.loads(text)).by_code == {}
        elif kind == "pycon":
            example, told = doctest.DocTestParser().get_doctest(text, names, name, name, 0), []
            doctest.DocTestRunner().run(example, out=told.append, clear_globs=False)
            assert told == []
            names = example.globs
        else:
            for command, *shown in (part.splitlines() for part in text.split("$ euchre-records ")[1:]):
                outcome = cli(*shlex.split(command))
                assert outcome.status in (0, 1), command
                assert " ".join(" ".join(shown).split()) in " ".join(outcome.out.split()), command


def test_the_glossary_has_not_drifted():
    assert TEXTS["glossary.md"] == glossary.markdown()


def test_every_rule_key_finding_and_public_name_is_documented():
    lists = {
        "rules.md": er.Rules.model_fields,
        "format.md": [*er.Game.model_fields, *er.Hand.model_fields],
        "findings.md": [*ERRORS, *WARNINGS],
        "python.md": er.__all__,
    }
    assert [
        word for page, words in lists.items() for word in words if not re.search(rf"(`|er\.){word}\b", TEXTS[page])
    ] == []


def test_links_lead_somewhere():
    links = [(name, link) for name, text in TEXTS.items() for link in re.findall(r"\]\((?!http)([^)#]+)", text)]
    assert links and [(name, link) for name, link in links if not (PAGES[name].parent / link).exists()] == []
