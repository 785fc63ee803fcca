"""One file per op family: how to draw its calls, and its known differences. See docs/devtools.md."""
