"""The library page's example prints what its comments say."""

import re
from dataclasses import fields
from pathlib import Path

import engine

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")


def test_the_example(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    code = re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1]
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"  # (.*)", code)


def test_every_setting_is_listed():
    assert [f.name for f in fields(engine.Settings) if f"`{f.name}`" not in PAGE] == []
