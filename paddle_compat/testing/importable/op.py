"""`from op import Operator`, which is where Paddle's tests find it from 2.5 on."""

from paddle_compat.base.op import Operator

__all__ = ["Operator"]
