"""Reads an exported model back, so that training can go on from it: shipped.py FOLDER WORK"""

import shutil
import sys

import numpy
import onnx
import torch
from onnx import numpy_helper


def constants_of(graph):
    found = {each.name: numpy_helper.to_array(each) for each in graph.initializer if "." in each.name}
    for attribute in (each for node in graph.node for each in node.attribute if each.HasField("g")):
        found |= constants_of(attribute.g)
    return found


def main(folder, work):
    stored = constants_of(onnx.load(f"{folder}/model.onnx").graph)
    words = {part: stored.pop(f"words.{part}") for part in ["codes", "scales", "spread"]}
    # The mean went into the places.
    numpy.savez(f"{work}/vectors.npz", **words, mean=numpy.zeros_like(words["spread"]))
    weights = {}
    for name, values in stored.items():
        layer, part = name.rsplit(".", 1)
        if part in ["columns", "rows"]:
            name, values = f"{layer}.weight", values * stored.get(f"{layer}.scales", 1)
            values = values.T if part == "columns" else values
        if layer.endswith((".post", ".name")):
            values = numpy.concatenate([numpy.zeros_like(values[:1]), values])
        if part != "scales":
            weights[name] = torch.tensor(values).float()
    for file, is_glance in [("glance", True), ("student", False)]:
        kept = {name: each for name, each in weights.items() if name.startswith("glance.") == is_glance}
        torch.save(kept, f"{work}/{file}.pt")
    shutil.copy(f"{folder}/pieces.tsv.gz", work)


if __name__ == "__main__":
    main(*sys.argv[1:])
