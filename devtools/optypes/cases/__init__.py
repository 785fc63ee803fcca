"""Recipes, one family of op types to a file. A type with none gets float tensors of one shape."""
