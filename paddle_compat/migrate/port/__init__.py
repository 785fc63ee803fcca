"""`paddle-compat port`: watch a script run, and rewrite its models as plain PyTorch.

`watching` notes what each expression was, `selecting` picks the definitions that the models need, `rewriting` edits
their source with the entries of `mapping`, and `recording` writes the weights and what the tests compare with.
"""
