"""Models of PaddleClas, PaddleSeg, PaddleDetection and PaddleNLP at their real widths: a step against real Paddle.

Both Pythons must be able to import those packages, as through PYTHONPATH. PaddleSeg and PaddleDetection need Paddle 2.
"""

from __future__ import annotations

import json
import re
import statistics
import sys
import timeit
from collections.abc import Callable
from typing import Any

import harness
import numpy as np

# A model, a call that trains it and gives the loss, and a call that predicts.
Case = tuple[Any, Callable[[], Any], Callable[[], Any]]


def classifier(name: str) -> Case:
    from paddleclas.ppcls.arch import backbone

    import paddle

    model, images, labels = getattr(backbone, name)(), paddle.rand([4, 3, 224, 224]), paddle.arange(4)
    return model, lambda: paddle.nn.functional.cross_entropy(model(images), labels), lambda: model(images[:1])


def segmenter(name: str, backbone: str, loss: str, *sizes: int) -> Case:
    from paddleseg import models

    import paddle

    model, criterion = getattr(models, name)(19, getattr(models.backbones, backbone)(), *sizes), getattr(models, loss)()
    images, labels = paddle.rand([2, 3, 256, 256]), paddle.randint(0, 19, [2, 256, 256])
    return model, lambda: sum(criterion(one, labels) for one in model(images)), lambda: model(images[:1])[0].argmax(1)


def detector() -> Case:
    from ppdet.core.workspace import create, merge_config

    import paddle

    suppression = {"name": "MultiClassNMS", "keep_top_k": 300, "nms_top_k": 1000, "score_threshold": 0.005}
    parts = {"backbone": "CSPResNet", "neck": "CustomCSPPAN", "yolo_head": "PPYOLOEHead", "post_process": None}
    head = {"static_assigner_epoch": 0, "assigner": {"name": "TaskAlignedAssigner"}, "nms": suppression}
    neck = {"out_channels": [768, 384, 192], "act": "swish", "spp": True}
    merge_config({"PPYOLOE": parts, "PPYOLOEHead": head, "CustomCSPPAN": neck, "width_mult": 0.5, "depth_mult": 0.33})
    model, corners = create("PPYOLOE"), paddle.rand([2, 20, 2]) * 200
    batch = {
        "image": paddle.rand([2, 3, 320, 320]), "scale_factor": paddle.ones([2, 2]), "epoch_id": 1,
        "gt_bbox": paddle.concat([corners, corners + 100], -1), "pad_gt_mask": paddle.ones([2, 20, 1]),
        "gt_class": paddle.randint(0, 80, [2, 20, 1], "int32"),
    }  # fmt: skip
    return model, lambda: model(dict(batch))["loss"], lambda: model(dict(batch))


def language_model(family: str, head: str) -> Case:
    from paddlenlp import transformers

    import paddle

    sizes = {"vocab_size": 8000, "hidden_size": 384, "intermediate_size": 1536, "num_attention_heads": 6}
    config = getattr(transformers, f"{family}Config")(num_hidden_layers=4, **sizes)
    model, words = getattr(transformers, family + head)(config), paddle.randint(4, 8000, [4, 128])
    labels = words if head == "ForCausalLM" else words[:, 0] % 2

    def predict() -> Any:
        if head != "ForCausalLM":
            return model(words[:1])
        prompt = words[:1, :16]
        return model.generate(prompt, attention_mask=paddle.ones_like(prompt), min_length=16, max_new_tokens=16)

    return model, lambda: model(input_ids=words, labels=labels, return_dict=True).loss, predict


CASES: dict[str, Callable[[], Case]] = {
    "PP-LCNet": lambda: classifier("PPLCNet_x1_0"),
    "ShuffleNetV2": lambda: classifier("ShuffleNetV2_x1_0"),
    "EfficientNet-B0": lambda: classifier("EfficientNetB0"),
    "Swin-T": lambda: classifier("SwinTransformer_tiny_patch4_window7_224"),
    "PP-LiteSeg": lambda: segmenter("PPLiteSeg", "STDC1", "OhemCrossEntropyLoss"),
    "SegFormer-B0": lambda: segmenter("SegFormer", "MixVisionTransformer_B0", "CrossEntropyLoss", 256),
    "PP-YOLOE-S": detector,
    "ERNIE": lambda: language_model("Ernie", "ForSequenceClassification"),
    "Llama": lambda: language_model("Llama", "ForCausalLM"),
}


def steps(name: str) -> tuple[Callable[[], Any], Callable[[], Any]]:
    """A step of training, and a prediction."""
    import paddle

    np.random.seed(0)
    model, loss, predict = CASES[name]()
    clip = paddle.nn.ClipGradByGlobalNorm(1.0)
    optimizer = paddle.optimizer.AdamW(1e-5, parameters=model.parameters(), grad_clip=clip)

    def train() -> None:
        model.train()
        loss().backward()
        optimizer.step()
        optimizer.clear_grad()
        model.eval()

    return train, paddle.no_grad()(predict)


def serve(name: str) -> None:
    """For each line on stdin: the time of each step, and the process's peak memory."""
    train, predict = steps(name)
    for _ in sys.stdin:
        seconds = {"train": timeit.timeit(train, number=1), "predict": min(timeit.repeat(predict, number=1, repeat=2))}
        print(json.dumps({**seconds, "megabytes": harness.peak_megabytes()}), flush=True)


def main() -> int:
    parser = harness.parser(__doc__)
    parser.add_argument("-k", default="", metavar="REGEX", help="only the models whose name matches")
    options, speedups = parser.parse_args(), []
    print("| Model | Speed-up in training | In prediction | Memory against Paddle |\n|---|---:|---:|---:|")
    for name in filter(re.compile(options.k).search, CASES):
        commands = harness.on_both(options.paddle_python, __file__, "serve", name)
        ours, theirs = harness.in_short_turns(commands, [""] * options.rounds).values()
        speedups += [theirs[step] / ours[step] for step in ("train", "predict")]
        ratios = (*speedups[-2:], ours["megabytes"] / theirs["megabytes"])
        print(f"| {name} | {' | '.join(f'{ratio:.2f}x' for ratio in ratios)} |", flush=True)
    print(f"Geometric mean: {statistics.geometric_mean(speedups):.2f}x Paddle's speed")
    return min(speedups) < 1


if __name__ == "__main__":
    serve(sys.argv[2]) if sys.argv[1:2] == ["serve"] else sys.exit(main())
