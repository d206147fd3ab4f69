"""Exports a Hugging Face classifier to a folder for `--model FOLDER`: export_classifier.py MODEL OUT [--int8]

A base model such as FacebookAI/roberta-base gets an untrained head of three labels, which serves to measure speed only.
"""

import os
import shutil
import sys

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import torch
from onnxruntime.quantization import quantize_dynamic
from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer
from transformers.utils import cached_file

INPUTS = ["input_ids", "attention_mask"]


def main(name, out, *flags):
    is_classifier = AutoConfig.from_pretrained(name).architectures[0].endswith("ForSequenceClassification")
    labels = {} if is_classifier else {"id2label": dict(enumerate(["negative", "neutral", "positive"]))}
    model = AutoModelForSequenceClassification.from_pretrained(name, attn_implementation="eager", **labels).eval()
    tokenizer = AutoTokenizer.from_pretrained(name)
    model.config.save_pretrained(out)
    tokenizer.save_pretrained(out)
    # Its header names the languages that the classifier may score.
    card = cached_file(name, "README.md", _raise_exceptions_for_missing_entries=False)
    if card:
        shutil.copyfile(card, os.path.join(out, "README.md"))
    sample = tokenizer(["A short post", "and one that is a little longer"], padding=True, return_tensors="pt")
    path = os.path.join(out, "model.onnx")
    axes = {**{each: {0: "posts", 1: "tokens"} for each in INPUTS}, "logits": {0: "posts"}}
    inputs = tuple(sample[each] for each in INPUTS)
    torch.onnx.export(
        model,
        inputs,
        path,
        input_names=INPUTS,
        output_names=["logits"],
        dynamic_axes=axes,
        opset_version=17,
        dynamo=False,
    )
    if "--int8" in flags:
        quantize_dynamic(path, path)


if __name__ == "__main__":
    main(*sys.argv[1:])
