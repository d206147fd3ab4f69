"""The rows that models/recipes/teacher-input.ts writes, as text and as batches."""

import html
import json
import random
import unicodedata
from collections import defaultdict

import numpy
import regex
import torch

from encoder import DEVICE

LABELS = ["neutral", "positive", "negative"]
MAX_TOKENS = 128
MAX_NAMES = 4
# taught.npz holds log probabilities as bytes.
TAUGHT_STEPS = 16
INVISIBLE = regex.compile(r"[\p{Cf}\uFE0F\U0001F3FB-\U0001F3FF]")
LINK = regex.compile(r"https?://\S+|(?<![A-Za-z0-9_])http(?![A-Za-z0-9_])")
MENTIONS = regex.compile(r"(?:@[A-Za-z0-9_]+\s*)+")
STRETCHED = regex.compile(r"(.)\1{3,}")
QUOTES = str.maketrans("‘’`“”", "'''\"\"")


def read_rows(work, name):
    with open(f"{work}/{name}.jsonl", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def sample_taught(work, shares):
    """Rows, each as often as its set's share says on average, and the teachers' logits for them."""
    rows, places, count = [], [], 0
    for name in ["labelled", "taught"]:
        with open(f"{work}/{name}.jsonl", encoding="utf-8") as file:
            for line in file:
                # A line starts with its set, and most are not worth parsing.
                for _ in range(int(shares.get(line.split('"', 4)[3], 0) + random.random())):
                    rows.append(json.loads(line))
                    places.append(count)
                count += 1
    outputs = numpy.load(f"{work}/taught.npz").values()
    return rows, [torch.tensor(each[places], device=DEVICE) / -TAUGHT_STEPS for each in outputs]


def words_of(text, is_cased=False):
    """The runtime prepares text in the same way. Teachers keep the case, and know a mention as @user."""
    text = unicodedata.normalize("NFKC", html.unescape(text)).encode("utf-8", "ignore").decode()
    text = INVISIBLE.sub("", text if is_cased else text.lower()).translate(QUOTES)
    text = MENTIONS.sub(" @user " if is_cased else " @ ", LINK.sub(" ", text))
    return STRETCHED.sub(r"\1\1\1", text).split()


class Posts:
    """Token ids on the device, and where each post's first names stand."""

    def __init__(self, id_lists, name_id):
        self.lengths = [min(len(ids), MAX_TOKENS) for ids in id_lists]
        table = numpy.zeros((len(id_lists), MAX_TOKENS), numpy.int32)
        places = numpy.zeros((len(id_lists), MAX_NAMES), numpy.int64)
        for row, ids in enumerate(id_lists):
            ids = ids[: self.lengths[row] - 1] + ids[-1:]
            table[row, : len(ids)] = ids
            if name_id in ids:
                found = [place for place, each in enumerate(ids) if each == name_id][:MAX_NAMES]
                places[row, : len(found)] = found
        self.ids = torch.from_numpy(table).to(DEVICE)
        self.name_places = torch.from_numpy(places).to(DEVICE)

    def batches(self, rows, tokens, kinds=None):
        """Shuffled batches of about `tokens` tokens, as the rows' numbers and their common length. Kinds do not mix."""
        by_length = defaultdict(list)
        for row in rows:
            by_length[self.lengths[row], kinds and kinds[row]].append(row)
        batches = []
        for (length, _), members in by_length.items():
            random.shuffle(members)
            count = min(len(members), -(-len(members) * length // tokens))
            batches += [(part, length) for part in torch.tensor(members, device=DEVICE).tensor_split(count)]
        random.shuffle(batches)
        return batches

    def at_names(self, batch, logits):
        return logits.gather(1, self.name_places[batch, :, None].expand(-1, -1, 3))
