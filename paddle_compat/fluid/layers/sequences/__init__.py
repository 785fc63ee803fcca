"""Sequences of different lengths, recurrent layers, block-style control flow and detection."""
