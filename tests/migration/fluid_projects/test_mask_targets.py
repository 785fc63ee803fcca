"""The targets of Mask R-CNN's mask head, against those of Paddle 1.8."""

import zlib

import numpy as np
import pytest

pytestmark = pytest.mark.era("1.8")


@pytest.mark.parametrize(("seed", "checksum"), [(0, 1125012705), (1, 39484726), (2, 164567578)])
def test_polygons_are_drawn_into_their_proposals(fluid, executor, seed, checksum):
    draw = np.random.RandomState(seed)
    polygons = [1, 2, 1, 3, 1]
    points = draw.randint(3, 9, sum(polygons)).tolist()
    corners = draw.rand(40, 2) * 30
    labels = draw.randint(0, 3, (40, 1)) * (np.arange(40) < 37)[:, None]
    inputs = {
        "im_info": (np.array([[90, 90, 1.5], [60, 60, 1], [60, 60, 1]], "float32"), []),
        "gt_classes": (np.array([[1], [2], [2], [1], [1]], "int32"), [[3, 1, 1]]),
        "is_crowd": (np.array([[0], [0], [1], [0], [0]], "int32"), [[3, 1, 1]]),
        "gt_segms": ((draw.rand(sum(points), 2) * 50).round(seed).astype("float32"), [[3, 1, 1], polygons, points]),
        "rois": (np.hstack([corners, corners + 5 + draw.rand(40, 2) * 30]).astype("float32"), [[20, 17, 3]]),
        "labels_int32": (labels.astype("int32"), [[20, 17, 3]]),
    }
    variables = [fluid.data(name, [None, one.shape[1]], one.dtype, len(lod)) for name, (one, lod) in inputs.items()]
    results = fluid.layers.generate_mask_labels(*variables, num_classes=3, resolution=14)
    feed = {name: fluid.create_lod_tensor(*one, fluid.CPUPlace()) if one[1] else one[0] for name, one in inputs.items()}
    rois, places, masks = executor.run(feed=feed, fetch_list=list(results), return_numpy=False)

    kept = np.append(np.flatnonzero(labels), 37)
    assert masks.lod() == [[0, (kept < 20).sum(), len(kept) - 1, len(kept)]]
    np.testing.assert_allclose(np.array(rois), inputs["rois"][0][kept], rtol=1e-6)
    np.testing.assert_array_equal(np.array(places).ravel(), kept - 20 * (kept >= 20) - 17 * (kept >= 37))
    assert zlib.crc32(np.array(masks).tobytes()) == checksum
