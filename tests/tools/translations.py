"""Brings Qt's translation files up to date with the source: `python -m tests.tools.translations [CATALOGUE]`.

Edit the .ts files in Qt Linguist or a text editor, and run this again to compile them. pyside6-lupdate is not used,
because it misses calls inside f-strings and knows nothing of lessons.
"""

import ast
import subprocess
import sys
import xml.etree.ElementTree as ET
from pathlib import Path

import margin_gui
from margin_gui.core.resources import RESOURCES
from margin_gui.lessons.course import NUMBERED_TITLES, TITLES
from margin_gui.lessons.library import built_in
from margin_gui.render.application import CONTEXT

FOLDER = RESOURCES / "translations"
_TEXT_ARGUMENTS = {"tr": 1, "translatable": 1, "plural": 2}
# Qt's own Chinese lacks these texts of its file dialog, so the interface's catalogue supplies them.
QT_CONTEXTS = {"&Look in:": "QFileDialog", "Files of &type:": "QFileDialog"}


def interface_texts():
    for path in sorted(Path(margin_gui.__file__).parent.rglob("*.py")):
        calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            for argument in call.args[: _TEXT_ARGUMENTS.get(getattr(call.func, "id", ""), 0)]:
                branches = [argument.body, argument.orelse] if isinstance(argument, ast.IfExp) else [argument]
                yield from (branch.value for branch in branches if isinstance(branch, ast.Constant) and branch.value)
    yield from QT_CONTEXTS


def lesson_texts():
    texts = list(NUMBERED_TITLES.values())

    def collect(text):
        texts.append(text)
        return text

    for id in TITLES:
        built_in(id, collect)
    return texts


CATALOGUES = {"margin_zh_CN": interface_texts, "lessons_zh_CN": lesson_texts}


def context_of(text):
    return QT_CONTEXTS.get(text, CONTEXT)


def read_messages(name):
    return list(ET.parse(FOLDER / f"{name}.ts").iter("message"))


def read_catalogue(name):
    return {message.findtext("source"): message.findtext("translation") for message in read_messages(name)}


def write_catalogue(name, known):
    """Writes and compiles the catalogue with the `known` translations, and gives the texts that lack one."""
    texts = list(dict.fromkeys(CATALOGUES[name]()))
    root = ET.Element("TS", version="2.1", language="zh_CN", sourcelanguage="en")
    contexts = {name: ET.SubElement(root, "context") for name in dict.fromkeys(map(context_of, texts))}
    for context_name, context in contexts.items():
        ET.SubElement(context, "name").text = context_name
    for text in texts:
        message = ET.SubElement(contexts[context_of(text)], "message")
        ET.SubElement(message, "source").text = text
        ET.SubElement(message, "translation", {} if known.get(text) else {"type": "unfinished"}).text = known.get(text)
    ET.indent(root, " ")
    path = FOLDER / f"{name}.ts"
    path.write_bytes(ET.tostring(root, "utf-8", xml_declaration=True) + b"\n")
    subprocess.run([Path(sys.executable).with_name("pyside6-lrelease"), "-silent", path], check=True)
    return [text for text in texts if not known.get(text)]


if __name__ == "__main__":
    for catalogue in sys.argv[1:] or CATALOGUES:
        for missing in write_catalogue(catalogue, read_catalogue(catalogue)):
            print(f"{catalogue} lacks: {missing}")
