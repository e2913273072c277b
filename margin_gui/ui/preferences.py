"""What is remembered between runs."""

from PySide6.QtCore import QSettings


def preferences() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "Margin", "Margin")
