"""The catalogues against the source. `python -m tests.tools.translations` updates them and lists what they lack."""

import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QLocale, QTranslator

from margin_gui.cli import main
from margin_gui.core.i18n import tr
from margin_gui.render.application import set_language, system_language
from tests.tools.translations import CATALOGUES, FOLDER, context_of, read_catalogue, read_messages

each_catalogue = pytest.mark.parametrize("name", CATALOGUES)
CHINESE = re.compile("[一-鿿]")
# What a translation must carry over: {placeholders}, a lesson's [[numbers]], --flags and menus' &mnemonics.
KEPT = re.compile(r"\{[a-z_]+\}|\[\[[\w.]+\]\]|--[a-z]+|&[A-Za-z]")
FORMULA = re.compile(r"\$\$.*?\$\$|\$.*?\$", re.DOTALL)
WITHOUT_CHINESE = {
    "SMO",
    "{name} ({share})",
    "Softmax",
    "Sigmoid p = σ(f)",
    "{name}: {value}",
    "{name}: {reason}",
    "{symbol} = ∞ ({meaning})",
}
# 间隔 alone could be the functional margin, the geometric margin or the Gap, which is twice as wide.
BARE_MARGIN = re.compile("(?<!几何|函数|最大)(?<![硬软])间隔(?!边界|带|最大化|错误)")
# Wording to avoid, with what the textbooks of Li Hang and Zhou Zhihua say.
TEXTBOOK_WORDING = {
    "最优性条件": "KKT 条件",
    "最优直线|最佳直线|最优超平面": "最优分离超平面",
    "惩罚项|正则项": "正则化项",
    "惩罚系数|惩罚因子": "惩罚参数",
    "闭式解|封闭解": "解析解",
    "不凸": "非凸",
    "间隔带宽(?!度)": "间隔带宽度",
    "便宜|昂贵": "惩罚轻、惩罚重",
    "懂得": "与……有关",
}


def kept(text):
    parts = KEPT.findall(FORMULA.sub(lambda formula: re.sub("[{}]", " ", formula[0]), text))
    return {part.upper() if part.startswith("&") else part for part in parts}


@each_catalogue
def test_no_text_is_missing_or_obsolete(name):
    needed, listed = set(CATALOGUES[name]()), set(read_catalogue(name))
    assert needed - listed == set(), "missing"
    assert listed - needed == set(), "obsolete"


@each_catalogue
def test_no_translation_is_unfinished(name):
    marked = [each.findtext("source") for each in read_messages(name) if each.find("translation").get("type")]
    assert marked == []
    assert {source for source, text in read_catalogue(name).items() if not CHINESE.search(text)} <= WITHOUT_CHINESE


@each_catalogue
def test_the_compiled_catalogue_says_the_same(qt, name):
    compiled, written = QTranslator(), read_catalogue(name)
    assert compiled.load(name, str(FOLDER))
    assert {source: compiled.translate(context_of(source), source) for source in written} == written


@each_catalogue
def test_placeholders_are_carried_over(name):
    assert [source for source, text in read_catalogue(name).items() if kept(source) != kept(text)] == []


@each_catalogue
def test_a_margin_is_always_named_in_full(name):
    assert [text for text in read_catalogue(name).values() if BARE_MARGIN.search(text)] == []


@each_catalogue
def test_the_wording_is_that_of_the_textbooks(name):
    texts = read_catalogue(name).values()
    assert {text: term for text in texts for avoid, term in TEXTBOOK_WORDING.items() if re.search(avoid, text)} == {}


def test_every_interface_text_can_be_filled_in(qt):
    set_language("zh")
    for source in read_catalogue("margin_zh_CN"):
        values = dict.fromkeys(re.findall(r"\{(\w+)\}", source), "※")
        assert tr(source, **values).count("※") == source.count("{")


def test_a_text_in_both_catalogues_has_one_translation():
    interface, lessons = map(read_catalogue, CATALOGUES)
    shared = interface.keys() & lessons.keys()
    assert shared
    assert {source: interface[source] for source in shared} == {source: lessons[source] for source in shared}


@pytest.mark.parametrize(
    ("locale", "code"), [("zh_CN", "zh"), ("zh_SG", "zh"), ("zh_TW", "zh"), ("en_GB", "en"), ("de_DE", "en")]
)
def test_the_system_gives_the_language(monkeypatch, locale, code):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(locale))
    assert system_language() == code


@pytest.mark.skipif(sys.platform != "linux", reason="only there does the environment name the system's languages")
def test_the_first_of_the_systems_languages_that_margin_has_is_taken(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de_DE:zh_CN:en_US")
    script = "from margin_gui.render.application import system_language; print(system_language())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "zh"


def test_a_figure_changes_its_words_and_keeps_its_numbers(qt, tmp_path):
    def texts(code):
        path = tmp_path / f"{code}.svg"
        assert main(["render", "-o", str(path), "--line", "4,7,-28", "--lang", code]) == 0
        return " ".join(word for each in ElementTree.parse(path).findall(".//{*}text") for word in each.text.split())

    chinese, english = texts("zh"), texts("en")
    assert "Gap 1.364" in english and not CHINESE.search(english)
    assert "间隔带宽度 1.364" in chinese and not re.search("[A-Za-z]{2}", chinese)
    assert sorted(re.findall(r"[\d.]+", chinese)) == sorted(re.findall(r"[\d.]+", english))
