"""Starts Margin from a checkout, exactly as the `margin-gui` command does."""

from margin_gui.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
