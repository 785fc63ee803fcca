"""Makes `import paddle` give this package. Nothing here imports torch."""
