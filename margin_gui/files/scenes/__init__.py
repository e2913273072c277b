"""Scenes on the disk: the .margin file, and a scene inside a PNG."""
