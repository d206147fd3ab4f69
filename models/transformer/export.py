"""Writes the student as model.onnx and pieces.tsv.gz: export.py WORK OUT

The model reads one post a run, so its dynamic scales depend on that post alone. `depth` says what a run does:

0     gives only the emotion, from the tiny network, which does better on English than the transformer
1     runs to the first exit, with the tiny network's emotion
2     runs to the first exit, with the transformer's
3...  goes on from `states`, which the run before gave, to the next exit
"""

import shutil
import sys

import numpy
import onnx
import torch
from onnx import TensorProto, helper

from encoder import EMOTIONS
from glance import OWN_PIECES
from graph import Graph, whole
from pieces import LEVELS_OF_BYTE
from student import EXITS, FROZEN_LAYERS

HEAD_COUNT = 12
EPSILON = 1e-12
OUTPUTS = {"post": [1, 2], "names": ["tokens", 2], "emotion": [1, len(EMOTIONS)], "reached": [1, None, None]}
INPUTS = [
    helper.make_tensor_value_info("ids", TensorProto.INT32, ["tokens"]),
    helper.make_tensor_value_info("depth", TensorProto.INT32, [1]),
    helper.make_tensor_value_info("states", TensorProto.FLOAT, [1, None, None]),
]


def layers(graph, states, first, end):
    for layer in (f"encoder.layers.{at}" for at in range(first, end)):

        def added(states, inputs, part):
            # The runtime would turn Add and a norm into SkipLayerNormalization, which is three times as slow.
            both = graph.Sum(graph.int8_linear(inputs, f"{layer}.{part}"), states)
            return graph.LayerNormalization(both, *graph.pair(f"{layer}.{part}_norm"), epsilon=EPSILON)

        codes, scale, zero = graph.DynamicQuantizeLinear(states, output_count=3)
        (columns, scales), bias = graph.int8_columns(f"{layer}.attend"), graph.weight(f"{layer}.attend.bias")
        states = added(
            states, graph.QAttention(codes, columns, bias, scale, scales, "", zero, num_heads=HEAD_COUNT), "mix"
        )
        states = added(states, graph.Gelu(graph.int8_linear(states, f"{layer}.widen")), "narrow")
    return states


def heads(graph, states, place):
    tokens = graph.Squeeze(states, whole(0))
    mean = graph.ReduceMean(tokens, axes=[0])
    at = f"heads.{place}"
    own, context = graph.int8_linear(tokens, f"{at}.own"), graph.int8_linear(mean, f"{at}.context")
    return (
        graph.linear(mean, f"{at}.post", True),
        graph.linear(graph.Relu(graph.Add(own, context)), f"{at}.name", True),
        graph.linear(mean, f"{at}.emotion"),
        states,
    )


def glance(graph):
    own = graph.int8_rows("glance.own", graph.Min("ids", numpy.int32(OWN_PIECES - 1)))
    padded = graph.Pad(own, whole(1, 0, 1, 0))
    shifted = [graph.Slice(padded, whole(start), whole(end)) for start, end in [(0, -2), (1, -1), (2, 2**31)]]
    found = graph.Relu(graph.linear(graph.Concat(*shifted, axis=1), "glance.triples"))
    pooled = [reduce(found, axes=[0]) for reduce in [graph.ReduceMax, graph.ReduceMean]]
    return [graph.linear(graph.Concat(*pooled, axis=1), "glance.emotion")]


def zeros(graph, *shape):
    return graph.Identity(numpy.zeros(shape, numpy.float32))


def up_to(graph, depth, shallow, deeper):
    def branch(build):
        inner = Graph(graph.weights)
        return inner.finished(dict.fromkeys(build(inner)))

    branches = {"then_branch": branch(shallow), "else_branch": branch(deeper)}
    is_reached = graph.LessOrEqual("depth", numpy.array([depth], numpy.int32))
    return graph.If(is_reached, **branches, output_count=len(branches["then_branch"].output))


def first_exit(graph):
    codes = graph.Cast(graph.Gather(graph.weight("words.codes"), "ids"), to=TensorProto.INT32)
    levels = graph.Reshape(graph.Gather(LEVELS_OF_BYTE, codes), whole(0, -1))
    words = graph.Mul(levels, graph.floats(graph.Gather(graph.weight("words.scales"), "ids")))
    places = graph.Slice(graph.weight("encoder.places"), whole(0), graph.Shape("ids"))
    vectors = graph.Add(graph.Mul(words, graph.weight("words.spread")), places)
    states = graph.LayerNormalization(graph.Unsqueeze(vectors, whole(0)), *graph.pair("encoder.norm"), epsilon=EPSILON)
    toned = graph.Add(layers(graph, states, 0, FROZEN_LAYERS), graph.linear(graph.int8_rows("tone", "ids"), "toning"))
    return heads(graph, layers(graph, toned, FROZEN_LAYERS, EXITS[0]), 0)


def later_exits(graph, place=1):
    def this_exit(inner):
        return heads(inner, layers(inner, "states", EXITS[place - 1], EXITS[place]), place)

    if place == len(EXITS) - 1:
        return this_exit(graph)
    return up_to(graph, place + 2, this_exit, lambda inner: later_exits(inner, place + 1))


def main(work, out):
    weights = torch.load(f"{work}/student.pt") | torch.load(f"{work}/glance.pt")
    weights = {name: weight.float().cpu().numpy() for name, weight in weights.items()}
    weights |= {f"words.{name}": each for name, each in numpy.load(f"{work}/vectors.npz").items()}
    weights["encoder.places"] += weights["words.mean"]
    graph = Graph(weights)
    post, names, emotion, reached = up_to(
        graph,
        0,
        lambda inner: [zeros(inner, *shape) for shape in [[1, 2], [1, 2], [1, len(EMOTIONS)], [1, 1, 1]]],
        lambda inner: up_to(inner, 2, first_exit, later_exits),
    )
    emotion = up_to(graph, 1, glance, lambda inner: [inner.Identity(emotion)])
    results = [post, names, emotion, reached]
    graph.nodes += [helper.make_node("Identity", [result], [name]) for result, name in zip(results, OUTPUTS)]
    versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    onnx.save(
        helper.make_model(graph.finished(OUTPUTS, INPUTS), opset_imports=versions, ir_version=8), f"{out}/model.onnx"
    )
    shutil.copy(f"{work}/pieces.tsv.gz", out)


if __name__ == "__main__":
    main(*sys.argv[1:])
