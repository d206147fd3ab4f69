"""Trains `deep`'s transformer on the rows of models/recipes/deep-input.ts: student.py WORK SECONDS [PACE]

It goes on from student.pt where there is one (shipped.py writes it), and otherwise starts from the base model. The
rates, times PACE, fall to nothing by the clock. A run that is stopped takes up its checkpoint, and its first deadline.
"""

import glob
import json
import os
import sys
import time
import zlib

import numpy
import torch
from torch import nn

from encoder import DEVICE, EMOTIONS, Encoder, Heads, read_base
from fitting import cross_entropy, set_rates
from pieces import BASE, LEVELS_OF_BYTE, NAME, Pieces
from rows import MAX_NAMES, MAX_TOKENS, Posts

# The layers after which a post may leave. English posts never go past the third.
EXITS = [4, 6, 8, 12]
ENGLISH_EXITS = 3
EXIT_WEIGHTS = [0.6, 0.6, 0.8, 1]
# How far an early exit follows the last one, in place of the labels.
LAST_EXIT_SHARE = 0.3
FROZEN_LAYERS = 1
TONE_WIDTH = 8
BATCH_TOKENS, STEP_TOKENS = 800, 1200
TRAINED_TOKENS = 80
RATES = {"encoder": 1.2e-4, "heads": 6e-4, "tone": 6e-3, "toning": 3e-4}
EMOTION_WEIGHT = 0.5
# How often a name is shown as a handle, whose verdict is read at the piece that all handles share.
HANDLE_SHARE, HANDLE_SHARES = 0.55, {"topics": 0.12, "dong": 0.12, "airline": 0.85}
# The rows are read anew, and a checkpoint is written, for each of this many parts.
PARTS = 16


class Student(nn.Module):
    """The word vectors stay as they are. Each piece learns a few more numbers, its tone, which join after a layer."""

    def __init__(self, work):
        super().__init__()
        config, weights = read_base(BASE)
        width = config["hidden_size"]
        packed = numpy.load(f"{work}/vectors.npz")
        vectors = (
            LEVELS_OF_BYTE[packed["codes"]].reshape(-1, width) * packed["scales"] * packed["spread"] + packed["mean"]
        )
        self.register_buffer("words", torch.tensor(vectors), persistent=False)
        self.encoder = Encoder(config, weights, 0, MAX_TOKENS)
        for part in [self.encoder.norm, self.encoder.layers[:FROZEN_LAYERS]]:
            part.requires_grad_(False)
        self.tone = nn.Embedding.from_pretrained(torch.zeros(len(vectors), TONE_WIDTH), freeze=False)
        self.toning = nn.Linear(TONE_WIDTH, width)
        nn.init.zeros_(self.toning.bias)
        self.heads = nn.ModuleList(Heads(width) for _ in EXITS)

    def forward(self, ids, exit_count):
        """The heads' logits at each exit."""
        states = self.encoder.norm(self.words[ids] + self.encoder.places[: ids.shape[1]])
        outputs = []
        for done, layer in enumerate(self.encoder.layers[: EXITS[exit_count - 1]], 1):
            states = layer(states)
            if done == FROZEN_LAYERS:
                states = states + self.toning(self.tone(ids))
            if done in EXITS:
                outputs.append(self.heads[EXITS.index(done)](states))
        return outputs


class Lessons:
    """One part of the rows, as batches and as what each head should give."""

    def __init__(self, work, pieces, part):
        rows = []
        for path in glob.glob(f"{work}/lessons/*.jsonl"):
            with open(path, "rb") as file:
                rows += [json.loads(line) for at, line in enumerate(file) if zlib.crc32(b"%d" % at) % PARTS == part]
        ids = [pieces.ids(row["parts"]) for row in rows]
        self.posts = Posts([each[:-1][: TRAINED_TOKENS - 1] + each[-1:] for each in ids], NAME)
        post, names, emotion, prior = (
            numpy.zeros((len(rows), *shape), numpy.float32) for shape in [[3], [MAX_NAMES, 3], [len(EMOTIONS)], [3]]
        )
        for at, row in enumerate(rows):
            post[at], prior[at] = row.get("post", 0), row.get("prior", 0)
            for place, shares in enumerate(row.get("towards", [])[:MAX_NAMES]):
                names[at, place] = numpy.array(shares or 0) / len(row["towards"]) ** 0.5
            for each in row.get("emotions", []):
                emotion[at, EMOTIONS.index(each)] = EMOTION_WEIGHT / len(row["emotions"])
        *self.shares, self.prior = (torch.tensor(each, device=DEVICE) for each in [post, names, emotion, prior])
        self.shares[1] *= self.posts.name_places[:, :, None] > 0
        handle_shares = torch.tensor([HANDLE_SHARES.get(row["set"], HANDLE_SHARE) for row in rows], device=DEVICE)
        is_handle = torch.rand(self.posts.ids.shape, device=DEVICE) < handle_shares[:, None]
        self.posts.ids[(self.posts.ids == NAME) & is_handle] = pieces.cut("@")[0]
        self.is_foreign = [row["isForeign"] for row in rows]
        self.batches = self.posts.batches(range(len(rows)), BATCH_TOKENS, self.is_foreign)

    def loss(self, student, batch, length):
        exits = student(self.posts.ids[batch, :length], len(EXITS) if self.is_foreign[batch[0]] else ENGLISH_EXITS)
        prior, loss = self.prior[batch], 0
        exits = [(post + prior, self.posts.at_names(batch, names) + prior[:, None], rest) for post, names, rest in exits]
        for head, all_shares in enumerate(self.shares):
            shares, last = all_shares[batch], exits[-1][head]
            followed = shares.lerp(last.detach().softmax(-1) * shares.sum(-1, keepdim=True), LAST_EXIT_SHARE)
            loss += cross_entropy(last, shares)
            loss += sum(weight * cross_entropy(each[head], followed) for each, weight in zip(exits[:-1], EXIT_WEIGHTS))
        return loss


def main(work, seconds, pace=1):
    torch.manual_seed(1)
    pieces, student = Pieces.read(work), Student(work).to(DEVICE)
    groups = [{"params": getattr(student, part).parameters(), "lr": rate} for part, rate in RATES.items()]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), eps=1e-6, weight_decay=0.01, fused=True)
    run = {"started": time.time(), "part": 0, "rows": 0}
    if os.path.exists(f"{work}/student.pt"):
        student.load_state_dict(torch.load(f"{work}/student.pt"), strict=False)
    if os.path.exists(f"{work}/checkpoint.pt"):
        run, moments = torch.load(f"{work}/checkpoint.pt")
        optimizer.load_state_dict(moments)

    def progress():
        return (time.time() - run["started"]) / float(seconds)

    while progress() < 1:
        lessons, tokens, losses = Lessons(work, pieces, run["part"] % PARTS), 0, []
        for batch, length in lessons.batches:
            if progress() >= 1:
                break
            with torch.autocast(DEVICE, torch.bfloat16):
                loss = lessons.loss(student, batch, length)
            (loss / 64).backward()
            losses.append(loss.item() / len(batch))
            run["rows"] += len(batch)
            tokens += len(batch) * length
            if tokens >= STEP_TOKENS:
                set_rates(optimizer, [float(pace) * rate for rate in RATES.values()], progress())
                nn.utils.clip_grad_norm_(student.parameters(), 1.0, foreach=True)
                optimizer.step()
                optimizer.zero_grad()
                tokens = 0
            if len(losses) % 100 == 20:
                print(f"{progress():.1%}: {run['rows']} rows, loss {numpy.mean(losses[-100:]):.3f}", flush=True)
        run["part"] += 1
        for name, saved in [("student", student.state_dict()), ("checkpoint", (run, optimizer.state_dict()))]:
            torch.save(saved, f"{work}/{name}.new")
            os.replace(f"{work}/{name}.new", f"{work}/{name}.pt")


if __name__ == "__main__":
    main(*sys.argv[1:])
