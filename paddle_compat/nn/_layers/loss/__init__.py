"""Layers: losses."""
