"""Makes the student's vocabulary and its frozen word vectors: pieces.py WORK [BASE]

The base model's 250,000 vectors would take 96 MB. Folding case, dropping the rarest pieces and keeping four bits a
number leaves 31. The pieces that the training rows use most come first.
"""

import functools
import gzip
import json
import sys
import unicodedata
from collections import Counter

import numpy
import regex

from encoder import base_file, read_base
from rows import read_rows, words_of

BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SPECIAL = ["<s>", "</s>", "<unk>", "<mask>"]
START, END, UNKNOWN, NAME = range(4)
PIECE_COUNT = 164_000
MAX_PIECE_LENGTH = 16
UNKNOWN_SCORE = -30
UNKNOWN_SCRIPTS = regex.compile(
    r"[\p{Ethiopic}\p{Sinhala}\p{Khmer}\p{Lao}\p{Tamil}\p{Telugu}\p{Kannada}\p{Malayalam}\p{Bengali}\p{Oriya}\p{Gurmukhi}]"
)
EMOJI = regex.compile(r"(?!\p{Emoji_Modifier})\p{Emoji_Presentation}")
EMOJI_SCORE = -13.0
FILLERS = {"face", "with", "and", "of", "sign", "symbol"}
# The 16 levels that round a normal distribution with the least error (Max 1960).
UPPER_LEVELS = numpy.array([0.1284, 0.3881, 0.6568, 0.9424, 1.2562, 1.6181, 2.0690, 2.7326], numpy.float32)
LEVELS = numpy.concatenate([-UPPER_LEVELS[::-1], UPPER_LEVELS])
LEVELS_OF_BYTE = numpy.stack([LEVELS.repeat(16), numpy.tile(LEVELS, 16)], 1)


class Pieces:
    """A Unigram tokenizer over (piece, score) pairs, of which the first are SPECIAL."""

    def __init__(self, entries):
        self.entries = {piece: (at, score) for at, (piece, score) in enumerate(entries) if at >= len(SPECIAL)}
        self.cut = functools.cache(self.cut)

    @staticmethod
    def read(folder):
        with gzip.open(f"{folder}/pieces.tsv.gz", "rt", encoding="utf-8", newline="\n") as file:
            return Pieces([(piece, float(score)) for piece, score in (line.split("\t") for line in file)])

    def cut(self, word):
        word = "▁" + word
        best = [(0, ())]
        for end in range(1, len(word) + 1):
            top = (best[-1][0] + UNKNOWN_SCORE, end - 1, UNKNOWN)
            for start in range(max(0, end - MAX_PIECE_LENGTH), end):
                entry = self.entries.get(word[start:end])
                if entry and best[start][0] + entry[1] > top[0]:
                    top = (best[start][0] + entry[1], start, entry[0])
            best.append((top[0], (*best[top[1]][1], top[2])))
        return best[-1][1]

    def ids(self, parts):
        ids = [each for part in parts for each in [NAME, *(at for word in words_of(part) for at in self.cut(word))]]
        return [START, *ids[1:], END]


def folded(vocabulary):
    """Of the spellings of a piece the likeliest stays, as (piece, score, id in the base model)."""
    best = {}
    for at, (piece, score) in sorted(enumerate(vocabulary), key=lambda each: each[1][1] + each[1][0].islower()):
        if score < 0 and not UNKNOWN_SCRIPTS.search(piece) and not regex.search(r"\s", piece):
            best[piece.lower()] = (piece.lower(), round(score, 2), at)
    return list(best.values())


def new_emoji(pieces, vectors):
    """Each emoji that the base model lacks, with a vector made of its name and of what emoji have in common."""

    def mean_of(words):
        return vectors[[at for word in words for at in pieces.cut(word)] or [UNKNOWN]].mean(0)

    common = vectors[[pieces.entries[each][0] for each in "😀😂😡😢👍🔥🎉😱🙏💔😐🚗" if each in pieces.entries]].mean(0)
    for emoji in EMOJI.findall("".join(map(chr, range(0x2600, 0x1FB00)))):
        words = unicodedata.name(emoji, "").lower().split()
        if words and emoji not in pieces.entries:
            yield emoji, 0.6 * common + 0.7 * mean_of(word for word in words if word not in FILLERS)


def main(work, base=BASE):
    with open(base_file(base, "tokenizer.json"), encoding="utf-8") as file:
        vocabulary = json.load(file)["model"]["vocab"]
    names = [piece for piece, _ in vocabulary]
    special = [(piece, 0, names.index(piece)) for piece in SPECIAL]
    entries = special + folded(vocabulary)
    pieces = Pieces([entry[:2] for entry in entries])
    rows = [
        row
        for row in read_rows(work, "labelled") + read_rows(work, "taught")
        if row["set"] not in ["named", "joined"]
    ]
    uses = Counter()
    for word, count in Counter(word for row in rows for part in row["parts"] for word in words_of(part)).items():
        for at in pieces.cut(word):
            uses[at] += count
    order = sorted(
        range(len(SPECIAL), len(entries)), key=lambda at: (-uses[at], len(entries[at][0]) > 1, -entries[at][1])
    )
    kept = (special + [entries[at] for at in order])[:PIECE_COUNT]
    vectors = read_base(base)[1]["embeddings.word_embeddings.weight"].numpy()[[at for _, _, at in kept]]
    mean = vectors.mean(0)
    spread = (vectors - mean).std(0)
    vectors = (vectors - mean) / spread
    # They take the places of the rarest pieces.
    for at, (emoji, vector) in enumerate(list(new_emoji(Pieces([each[:2] for each in kept]), vectors)), 1):
        kept[-at], vectors[-at] = (emoji, EMOJI_SCORE, None), vector
    with gzip.open(f"{work}/pieces.tsv.gz", "wt", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{piece}\t{score}\n" for piece, score, _ in kept)

    scales = numpy.sqrt((vectors**2).mean(1, keepdims=True)).astype(numpy.float16)
    codes = numpy.searchsorted((LEVELS[1:] + LEVELS[:-1]) / 2, vectors / scales).astype(numpy.uint8)
    numpy.savez(
        f"{work}/vectors.npz", codes=codes[:, ::2] * 16 + codes[:, 1::2], scales=scales, mean=mean, spread=spread
    )
    print(f"{len(kept)} of {len(entries)} pieces, {len(uses)} of them in the rows")


if __name__ == "__main__":
    main(*sys.argv[1:])
