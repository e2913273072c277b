"""Figures and the window for a Python program. Qt runs in a child process, so the caller's stays as it was."""
