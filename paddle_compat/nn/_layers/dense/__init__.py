"""Layers: linear maps, embeddings, dropout and their kin."""
