"""Worked examples and hard small inputs, through the public interface."""

import json
from pathlib import Path

import numpy as np
import pytest

import margin_gui

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    table = np.array(case["points"], float)
    X, y = table[:, :2], table[:, 2]
    options, expected = dict(case["options"]), dict(case["expect"])
    line = options.pop("line", None)

    fit = margin_gui.fit(X, y, **options)

    assert fit.status == expected.pop("status")
    for name, value in expected.pop("line", {}).items():
        assert getattr(margin_gui.measure(X, y, line[:2], line[2]), name) == pytest.approx(value, rel=2e-6), name
    for name, value in expected.items():
        assert getattr(fit, name) == pytest.approx(value, rel=2e-6), name
