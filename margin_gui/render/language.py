"""Switches the language of everything that passes through `tr`, and of Qt's own dialogs."""

from functools import lru_cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from margin_gui.core.i18n import use_language
from margin_gui.core.resources import RESOURCES

LANGUAGES = {"en": "English", "zh": "简体中文"}
CONTEXT = "Margin"
_installed: list[QTranslator] = []


def system_language() -> str:
    preferred = (name.partition("-")[0] for name in QLocale.system().uiLanguages())
    return next((code for code in preferred if code in LANGUAGES), "en")


def set_language(code: str) -> None:
    while _installed:
        QCoreApplication.removeTranslator(_installed.pop())
    if code == "en":
        use_language(code, str)
        return
    for folder, name in (
        (QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath), "qtbase_zh_CN"),
        (str(RESOURCES / "translations"), "lessons_zh_CN"),
        (str(RESOURCES / "translations"), "margin_zh_CN"),
    ):
        translator = QTranslator()
        translator.load(name, folder)
        QCoreApplication.installTranslator(translator)
        _installed.append(translator)
    use_language(code, lru_cache(maxsize=2048)(lambda text: QCoreApplication.translate(CONTEXT, text)))
