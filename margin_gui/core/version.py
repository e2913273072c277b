"""Margin's release. The wheel takes its number from here."""

VERSION = "2.0.1"
