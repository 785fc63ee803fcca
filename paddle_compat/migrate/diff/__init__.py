"""Runs a script on real Paddle and then here, and finds the first place where the numbers part.

`_diff_probe` watches the script on both sides. On Paddle it writes a recording, and here it feeds a `Comparison`.
"""
