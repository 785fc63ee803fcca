"""The messages by which a cluster's scheduler recognises a failed training run."""

AADIFF_ERROR = "PaddleRecall error(101): AAdiff"
LOSS_NAN_ERROR = "PaddleRecall error(102): LossNan"
LOSS_INF_ERROR = "PaddleRecall error(104): LossInf"
