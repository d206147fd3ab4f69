"""Joins the two teachers' outputs: verdicts.py WORK

Writes taught.npz for glance.py, and verdicts.bin.gz for `learned`: every key as a little-endian uint32, then for each
key two int8s, positive and negative against neutral in eighths. They are towards the name where the row has one.
"""

import gzip
import sys

import numpy

from fitting import report
from rows import MAX_NAMES, TAUGHT_STEPS, read_rows
from words import STEPS_PER_UNIT

ENGLISH_SHARE = 0.6


def main(work):
    validation = read_rows(work, "validation")
    rows = read_rows(work, "labelled") + read_rows(work, "taught") + validation
    is_english = numpy.array([not row["isForeign"] for row in rows])
    outputs = list(numpy.load(f"{work}/multilingual.npz").values())
    for output, english in zip(outputs, numpy.load(f"{work}/english.npz").values()):
        output[is_english] += ENGLISH_SHARE * (english - output[is_english])
    report("both", validation, [output[-len(validation) :] for output in outputs])
    post, names, _ = outputs
    name_counts = numpy.array([len(row["parts"]) - 1 for row in rows])
    names[numpy.arange(MAX_NAMES) >= name_counts[:, None]] = 0
    numpy.savez_compressed(
        f"{work}/taught.npz", *((output * -TAUGHT_STEPS).round().clip(0, 255).astype(numpy.uint8) for output in outputs)
    )

    logits = numpy.where(name_counts[:, None] > 0, names.sum(1) / name_counts.clip(1, MAX_NAMES)[:, None], post)
    keys, places = zip(*sorted({row["key"]: at for at, row in enumerate(rows) if "key" in row}.items()))
    steps = ((logits[:, 1:] - logits[:, :1])[list(places)] * STEPS_PER_UNIT).round().clip(-127, 127)
    with gzip.open(f"{work}/verdicts.bin.gz", "wb") as file:
        file.write(numpy.array(keys, "<u4").tobytes() + steps.astype(numpy.int8).tobytes())


if __name__ == "__main__":
    main(*sys.argv[1:])
