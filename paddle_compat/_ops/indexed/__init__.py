"""Ops that read or write the elements that an index or mask picks."""
