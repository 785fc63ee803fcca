"""Damages saved files in ways that follow their structure. Each must load, or get an error that names it."""
