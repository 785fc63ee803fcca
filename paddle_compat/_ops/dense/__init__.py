"""Linear maps, embeddings, dropout and their kin."""
