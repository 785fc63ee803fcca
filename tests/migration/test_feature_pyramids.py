"""The proposal stage of a Faster R-CNN, saved and loaded. Its ops tell images apart by LoD, counts or both."""

import numpy as np
import pytest

import paddle
from paddle import static

DRAWS = np.random.RandomState(0)
CORNERS = DRAWS.uniform(0, 8, (4, 4, 2, 2))
FEED = {
    "x": DRAWS.rand(2, 2, 16, 16),
    "scores": DRAWS.rand(2, 2, 4, 4),
    "deltas": DRAWS.randn(2, 8, 4, 4) * 0.2,
    "info": np.array([[16, 16, 1]] * 2),
    "anchors": np.concatenate([CORNERS, CORNERS + DRAWS.uniform(2, 9, CORNERS.shape)], -1),
    "variances": np.ones((4, 4, 2, 4)),
}
# From Paddle 2.6.2.
POOLED = [
    0.4379, 0.4783, 0.5602, 0.4683, 0.557, 0.4381, 0.4757, 0.4701, 0.4559, 0.4078, 0.5011,
    0.5068, 0.4424, 0.4563, 0.4133,
]  # fmt: skip
ORDER = {True: [0, 6, 7, 1, 8, 2, 9, 10], False: [0, 10, 1, 2, 3, 4, 11, 12]}


def op(op_type, inputs, outputs, **attrs):
    """`outputs` gives each slot's number of variables. Those that count or index are int32."""
    block = static.default_main_program().global_block()
    made = {
        slot: [block.create_var(dtype="int32" if slot.endswith(("Num", "Index")) else "float32") for _ in range(count)]
        for slot, count in outputs.items()
        if count
    }
    block.append_op(
        type=op_type, inputs={slot: one for slot, one in inputs.items() if one is not None}, outputs=made, attrs=attrs
    )
    return [made.get(slot, [None] * 2) for slot in outputs]


def pooled_proposals(x, scores, deltas, info, anchors, variances, gives, takes, pixel_offset):
    def taken(counts):
        return counts if takes else None

    selection = {"pre_nms_topN": 20, "post_nms_topN": 6, "nms_thresh": 0.7, "min_size": 0.0, "eta": 1.0}
    shared = {"ImInfo": info, "Anchors": anchors, "Variances": variances}
    levels = [
        op(
            "generate_proposals",
            {"Scores": scores * factor, "BboxDeltas": deltas * factor, **shared},
            {"RpnRois": 1, "RpnRoiProbs": 1, "RpnRoisNum": gives},
            **selection,
        )
        for factor in (1.0, 0.9)
    ]
    boxes, chances, counts = ([level[at][0] for level in levels] for at in range(3))
    best, count = op(
        "collect_fpn_proposals",
        {"MultiLevelRois": boxes, "MultiLevelScores": chances, "MultiLevelRoIsNum": taken(counts)},
        {"FpnRois": 1, "RoisNum": gives},
        post_nms_topN=15,
    )
    shares, restore, counts = op(
        "distribute_fpn_proposals",
        {"FpnRois": best, "RoisNum": taken(count)},
        {"MultiFpnRois": 2, "RestoreIndex": 1, "MultiLevelRoIsNum": 2 * gives},
        min_level=2,
        max_level=3,
        refer_level=3,
        refer_scale=7,
        pixel_offset=pixel_offset,
    )
    size = {"pooled_height": 1, "pooled_width": 1, "spatial_scale": 1.0, "sampling_ratio": 0, "aligned": False}
    pooled = [
        op("roi_align", {"X": x, "ROIs": share, "RoisNum": taken(count)}, {"Out": 1}, **size)[0][0]
        for share, count in zip(shares, counts)
    ]
    return paddle.gather(paddle.concat(pooled), restore[0].reshape([-1])), restore[0]


@pytest.mark.era("2.6")
@pytest.mark.parametrize("pixel_offset", [True, False])
@pytest.mark.parametrize("gives, takes", [(0, False), (1, False), (1, True)])
def test_each_box_is_pooled_from_its_own_image(tmp_path, gives, takes, pixel_offset):
    paddle.enable_static()
    executor, path = static.Executor(paddle.CPUPlace()), str(tmp_path / "model")
    with static.program_guard(static.Program(), static.Program()):
        inputs = [static.data(name, value.shape) for name, value in FEED.items()]
        static.save_inference_model(path, inputs, list(pooled_proposals(*inputs, gives, takes, pixel_offset)), executor)
    program, _, outputs = static.load_inference_model(path, executor)
    feed = {name: value.astype("float32") for name, value in FEED.items()}
    pooled, restore = map(np.array, executor.run(program, feed, outputs, return_numpy=False))
    np.testing.assert_allclose(pooled[:, 0].ravel(), POOLED, atol=1e-4)
    assert restore.ravel().tolist()[:8] == ORDER[pixel_offset]
