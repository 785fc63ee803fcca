"""paddle.metric, and the metrics and averages of static graphs."""

import numpy as np
import pytest

import paddle
from paddle import static

SCORES = np.array([[0.1, 0.5, 0.4], [0.2, 0.3, 0.5], [0.7, 0.2, 0.1]], "float32")
LABELS = np.array([[2], [2], [2]])
BROKEN_IN_3 = pytest.mark.known_difference("Paddle 3 cannot run it; the values are those of 2.6")


def pairwise_auc(scores, labels):
    positive, negative = scores[labels == 1][:, None], scores[labels == 0]
    return ((positive > negative) + (positive == negative) / 2).mean()


def test_accuracy_fills_the_counts():
    correct, total = paddle.zeros([1], "int32"), paddle.zeros([1], "int32")
    share = paddle.metric.accuracy(paddle.to_tensor(SCORES), paddle.to_tensor(LABELS), 2, correct, total)
    assert (share.shape, share.dtype, int(correct), int(total)) == ([], paddle.float32, 2, 3)
    assert float(share) == pytest.approx(2 / 3)


@pytest.mark.cpu_only("a GPU does not look for negative labels")
@pytest.mark.parametrize("labels", [LABELS[:, 0], LABELS - 3, LABELS.astype("float32")])
def test_accuracy_refuses_bad_labels(labels):
    with pytest.raises(ValueError, match="InvalidArgument"):
        paddle.metric.accuracy(paddle.to_tensor(SCORES), paddle.to_tensor(labels))


@pytest.mark.parametrize("labels", [LABELS, LABELS[:, 0], np.eye(3, dtype="float32")[LABELS[:, 0]]])
def test_running_accuracy_takes_indices_and_one_hot_rows(labels):
    metric = paddle.metric.Accuracy(topk=(1, 2))
    batch = metric.update(metric.compute(paddle.to_tensor(SCORES), paddle.to_tensor(labels)))
    metric.update(np.array([[1.0, 0.0]]))
    assert batch == pytest.approx([1 / 3, 2 / 3])
    assert (metric.accumulate(), metric.name()) == ([0.5, 0.75], ["acc_top1", "acc_top2"])
    metric.reset()
    assert metric.accumulate() == [0, 0]


def test_precision_and_recall_round_a_half_differently():
    precision, recall = paddle.metric.Precision(), paddle.metric.Recall()
    for metric in (precision, recall):
        metric.update(np.array([[0.5], [0.7], [0.9], [0.1]]), np.array([1, 0, 1, 1]))
    assert (precision.accumulate(), recall.accumulate()) == (2 / 3, 1 / 3)


@pytest.mark.parametrize("seed", range(5))
def test_auc_is_the_share_of_ordered_pairs(seed):
    rng = np.random.default_rng(seed)
    scores, labels, metric = rng.random(40), rng.integers(0, 2, 40), paddle.metric.Auc(num_thresholds=16)
    for part in (slice(25), slice(25, None)):
        metric.update(np.stack([1 - scores, scores], 1)[part], labels[part, None])
    assert metric.accumulate() == pytest.approx(pairwise_auc(np.floor(scores * 16), labels))


@pytest.fixture
def executor():
    paddle.enable_static()
    with static.program_guard(static.Program(), static.Program()), static.scope_guard(static.Scope()):
        yield static.Executor()


def test_static_accuracy(executor):
    share = static.accuracy(static.data("x", [-1, 3]), static.data("y", [-1, 1], "int64"))
    assert executor.run(feed={"x": SCORES, "y": LABELS}, fetch_list=[share])[0] == pytest.approx(1 / 3)


@BROKEN_IN_3
def test_static_auc_covers_all_runs_and_a_window(executor):
    x, y = static.data("x", [-1, 2]), static.data("y", [-1, 1], "int64")
    overall, recent, _ = static.auc(x, y, num_thresholds=8, slide_steps=2)
    executor.run(static.default_startup_program())
    scores, labels = np.random.rand(4, 10, 2).astype("float32"), np.random.randint(0, 2, (4, 10, 1))
    for batch, label in zip(scores, labels):
        got = executor.run(feed={"x": batch, "y": label}, fetch_list=[overall, recent])
    buckets, labels = np.floor(scores[..., 1] * 8), labels[..., 0]
    assert got == pytest.approx([pairwise_auc(buckets, labels), pairwise_auc(buckets[2:], labels[2:])])


@BROKEN_IN_3
def test_ctr_sums(executor):
    sums = static.ctr_metric_bundle(static.data("x", [-1, 1]), static.data("y", [-1, 1]))
    executor.run(static.default_startup_program())
    for _ in range(2):
        got = executor.run(feed={"x": np.float32([[0.2], [0.7]]), "y": np.float32([[1], [0]])}, fetch_list=sums)
    assert [value.item() for value in got] == pytest.approx([2.26, 3, 1.8, 2.4360433, 2, 4])


def rising_weight():
    """A weight that starts at 1, and a loss that SGD(1.0) raises it by 1 with."""
    weight = static.create_parameter([1], "float32", default_initializer=paddle.nn.initializer.Constant(1.0))
    return weight, -weight.sum()


@BROKEN_IN_3
@pytest.mark.parametrize(("threshold", "expected"), [(None, 3.0701103), (5.0, 3.5384615)])
def test_moving_average_is_applied_and_restored(executor, threshold, expected):
    weight, loss = rising_weight()
    paddle.optimizer.SGD(1.0).minimize(loss)
    average = static.ExponentialMovingAverage(0.9, threshold and paddle.full([1], threshold))
    average.update()
    executor.run(static.default_startup_program())
    for _ in range(3):
        executor.run()
    executor.run(static.default_main_program().clone(for_test=True), fetch_list=[loss])
    with average.apply(executor):
        assert np.array(weight.get_value()).item() == pytest.approx(expected)
    assert np.array(weight.get_value()).item() == 4


@pytest.mark.filterwarnings("ignore:Mixed precision has no effect")
@pytest.mark.known_difference("static mixed precision also runs on a CPU, in float32")
def test_static_amp_divides_by_the_scale_again(executor):
    with static.amp.fp16_guard():
        weight, loss = rising_weight()
    lists = static.amp.CustomOpLists(custom_black_list=["matmul_v2"])
    optimizer = static.amp.decorate(paddle.optimizer.SGD(1.0), lists, init_loss_scaling=128.0)
    optimizer.minimize(loss)
    executor.run(static.default_startup_program())
    optimizer.amp_init(paddle.CPUPlace())
    executor.run()
    assert np.array(weight.get_value()).item() == 2
    assert "matmul_v2" in lists.black_list - lists.white_list
