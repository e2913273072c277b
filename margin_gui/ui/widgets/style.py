"""Applies a theme to the widgets. Fusion with our own palette looks the same on every platform."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from margin_gui.figures.marks.theme import DARK, HIGH_CONTRAST, LIGHT, Theme, faded
from margin_gui.render.text import fonts

FONT_SIZE, EQUATION_SIZE = 13, 18
_NATIVE_SIZES = "QCheckBox::indicator:checked { width: 14px; height: 14px; }"  # otherwise left to Fusion


def system_theme() -> Theme:
    hints = QGuiApplication.styleHints()
    if hints.accessibility().contrastPreference() == Qt.ContrastPreference.HighContrast:
        return HIGH_CONTRAST
    return DARK if hints.colorScheme() == Qt.ColorScheme.Dark else LIGHT


def dress(theme: Theme) -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    sheet = _style_sheet(theme)
    if application.styleSheet() == sheet:
        return
    is_first = not application.styleSheet()
    if is_first:
        application.setStyle("Fusion")
    application.setPalette(_palette(theme))
    application.setStyleSheet(sheet)
    if is_first:  # Last, because the first sheet brings back the system's own fonts for menus, tables and questions.
        application.setFont(fonts.font(FONT_SIZE))


def magnified_sheet(theme: Theme, zoom: float) -> str:
    """The style sheet with every length multiplied, to lay over the application's own."""
    if zoom == 1:
        return ""
    sheet = f"QWidget {{ font-size: {FONT_SIZE}px; }} {_style_sheet(theme)} {_NATIVE_SIZES}"
    return re.sub(r"(\d+)px", lambda length: f"{int(int(length[1]) * zoom)}px", sheet)


def _palette(theme: Theme) -> QPalette:
    palette, role = QPalette(QColor(theme.surface), QColor(theme.surface)), QPalette.ColorRole
    for roles, colour in (
        ((role.Base, role.ToolTipBase, role.HighlightedText), theme.ground),
        ((role.AlternateBase,), theme.surface),
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), theme.ink),
        ((role.PlaceholderText,), theme.muted),
        ((role.Highlight, role.Accent, role.Link), theme.accent),
        ((role.Mid,), theme.rule),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(faded(theme.muted, 0.6)))
    return palette


def _style_sheet(t: Theme) -> str:
    wash, dimmed = faded(t.accent, 0.14), faded(t.muted, 0.6)
    return f"""
    QToolBar {{ background: {t.surface}; border: none; border-bottom: 1px solid {t.rule}; padding: 4px 6px; spacing: 2px; }}
    QToolBar::separator {{ background: {t.rule}; width: 1px; margin: 5px 6px; }}
    QMenuBar, QStatusBar {{ background: {t.surface}; }}
    QMenu {{ background: {t.surface}; border: 1px solid {dimmed}; padding: 3px 0; }}
    QMenu::item:selected {{ background: {t.accent}; color: {t.ground}; }}
    QComboBox QAbstractItemView {{ border: 1px solid {dimmed}; }}
    QStatusBar {{ border-top: 1px solid {t.rule}; }}
    QStatusBar::item {{ border: none; }}
    QToolButton {{ border: 1px solid transparent; border-radius: 6px; padding: 4px 7px; }}
    QToolButton[role="class"] {{ padding: 4px 2px; }}
    QToolBarExtension {{ padding: 0; }}
    QToolButton:hover {{ background: {faded(t.ink, 0.08)}; }}
    QToolButton:checked {{ background: {wash}; border-color: {t.accent}; }}
    QToolButton[role="tab"] {{ border: none; border-bottom: 2px solid transparent; border-radius: 0; padding: 6px 1px 4px; color: {t.muted}; }}
    QToolButton[role="tab"]:hover {{ background: transparent; color: {t.ink}; }}
    QToolButton[role="tab"]:checked {{ background: transparent; border-bottom-color: {t.accent}; color: {t.accent}; }}
    QToolButton[role="tab"]:focus {{ background: {wash}; }}
    QPushButton {{ background: {t.ground}; border: 1px solid {t.rule}; border-radius: 6px; padding: 5px 10px; }}
    QPushButton:hover {{ border-color: {t.accent}; }}
    QPushButton:pressed, QPushButton:checked {{ background: {wash}; border-color: {t.accent}; }}
    QPushButton[role="primary"], QPushButton:default {{ background: {t.accent}; border-color: {t.accent}; color: {t.ground}; }}
    QPushButton[role="quiet"] {{ background: transparent; border-color: transparent; color: {t.accent}; padding: 2px 6px; }}
    QPushButton:focus, QToolButton:focus {{ border: 1px dashed {t.ink}; outline: none; }}
    QPushButton:disabled {{ background: transparent; border-color: {faded(t.rule, 0.6)}; color: {dimmed}; }}
    QLineEdit {{ background: {t.ground}; border: 1px solid {t.rule}; border-radius: 5px; padding: 3px 4px; }}
    QLineEdit:focus {{ border-color: {t.accent}; }}
    QLineEdit[role="equation"] {{ font-size: 16px; color: {t.yours}; placeholder-text-color: {faded(t.muted, 0.75)}; }}
    QCheckBox::indicator:unchecked {{ width: 12px; height: 12px; background: {t.ground}; border: 1px solid {t.muted}; border-radius: 2px; }}
    QComboBox {{ min-height: 26px; }}
    QTableView {{ gridline-color: {t.rule}; }}
    QSlider {{ min-height: 20px; }}
    QSlider::groove:horizontal {{ height: 4px; border-radius: 2px; background: {t.rule}; }}
    QSlider::handle:horizontal {{ width: 14px; margin: -6px 0; border-radius: 7px; background: {t.ground}; border: 1px solid {t.muted}; }}
    QSlider::handle:horizontal:hover, QSlider::handle:horizontal:focus {{ background: {t.accent}; border-color: {t.accent}; }}
    QSlider::handle:horizontal:disabled {{ background: {t.surface}; border-color: {t.rule}; }}
    QScrollBar {{ background: transparent; }}
    QScrollBar:vertical {{ width: 12px; }}
    QScrollBar:horizontal {{ height: 12px; }}
    QScrollBar::handle {{ background: {faded(t.muted, 0.55)}; border-radius: 3px; margin: 3px; }}
    QScrollBar::handle:vertical {{ min-height: 28px; }}
    QScrollBar::handle:horizontal {{ min-width: 28px; }}
    QScrollBar::handle:hover {{ background: {t.muted}; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    QProgressBar {{ background: {t.rule}; border: none; border-radius: 3px; max-height: 6px; }}
    QProgressBar::chunk {{ background: {t.accent}; border-radius: 3px; }}
    QProgressBar[role="yours"]::chunk {{ background: {t.yours}; }}
    QSplitter::handle {{ background: {t.rule}; }}
    QLabel[role="heading"] {{ font-size: 14px; font-weight: 600; }}
    QLabel[role="yours"] {{ font-size: 14px; font-weight: 600; color: {t.yours}; }}
    QLabel[role="muted"] {{ color: {t.muted}; }}
    QLabel[role="figure"] {{ font-size: 19px; font-weight: 600; }}
    QLabel[role="equation"] {{ font-size: {EQUATION_SIZE}px; font-weight: 600; }}
    QLabel[role="your equation"] {{ font-size: {EQUATION_SIZE}px; font-weight: 600; color: {t.yours}; }}
    QLabel[role="trouble"] {{ color: {t.negative}; }}
    QLabel[role="bubble"] {{ background: {t.ground}; border: 2px solid {t.negative}; border-radius: 6px; padding: 5px; }}
    QLabel:disabled {{ color: {dimmed}; }}
    QFrame[role="card"] {{ background: {t.ground}; border: 1px solid {t.rule}; border-radius: 8px; }}
    QFrame[role="trouble card"] {{ background: {t.ground}; border: 2px solid {t.negative}; border-radius: 8px; }}
    QFrame[role="rule"] {{ background: {t.rule}; border: none; min-height: 1px; max-height: 1px; }}
    QFrame[role="side"] {{ border: none; border-left: 1px solid {t.rule}; }}
    """  # noqa: E501
