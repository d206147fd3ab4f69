"""The training loop, prediction and validation that teachers and student share."""

import os
import time
from collections import defaultdict

import numpy
import torch
from sklearn.metrics import f1_score, recall_score

from encoder import DEVICE, EMOTIONS
from rows import LABELS, MAX_NAMES

WARM_UP = 0.04
PREDICTION_TOKENS = 32768 if DEVICE == "cuda" else 2048
# cuDNN plans anew for every shape, and nearly every batch has its own.
torch.backends.cuda.enable_cudnn_sdp(False)


def cross_entropy(logits, shares):
    """Summed. `shares` are all 0 where there is no label, and add up to the label's weight elsewhere."""
    return -(shares * logits.log_softmax(-1)).sum()


def set_rates(optimizer, peaks, progress):
    for group, peak in zip(optimizer.param_groups, peaks):
        group["lr"] = peak * max(0, min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP)))


def fit(model, groups, batches, loss_of):
    """With MAX_SECONDS set, the rates fall to nothing by then, however many batches are left."""
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), eps=1e-6, weight_decay=0.01, fused=True)
    peaks = [group["lr"] for group in optimizer.param_groups]
    mean_size = sum(len(batch) for batch, _ in batches) / len(batches)
    max_seconds, started = float(os.environ.get("MAX_SECONDS", "inf")), time.time()
    model.train()
    for step, (batch, length) in enumerate(batches):
        progress = max((step + 0.5) / len(batches), (time.time() - started) / max_seconds)
        if progress >= 1:
            break
        set_rates(optimizer, peaks, progress)
        with torch.autocast(DEVICE, torch.bfloat16):
            loss = loss_of(batch, length)
        (loss / mean_size).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        if step % (len(batches) // 10 + 1) == 0:
            print(
                f"step {step}/{len(batches)}: loss {loss.item() / len(batch):.3f}, {time.time() - started:.0f} s",
                flush=True,
            )
    print(f"{step + 1} steps", flush=True)
    model.eval()


@torch.inference_mode()
def predict(run, posts):
    """The log probabilities of each post's labels, of its first names' labels, and of its emotions."""
    count = len(posts.lengths)
    outputs = [torch.zeros(count, *shape, device=DEVICE) for shape in [[3], [MAX_NAMES, 3], [len(EMOTIONS)]]]
    for batch, length in posts.batches(range(count), PREDICTION_TOKENS):
        with torch.autocast(DEVICE, torch.bfloat16):
            post, names, emotion = run(posts.ids[batch, :length])
        for output, logits in zip(outputs, [post, posts.at_names(batch, names), emotion]):
            output[batch] = logits.log_softmax(-1)
    return [output.cpu().numpy() for output in outputs]


def report(title, rows, outputs):
    """Prints macro recall and macro-F1 for each validation set."""
    pairs = defaultdict(list)
    for row, post, names, emotion in zip(rows, *outputs):
        if "post" in row:
            pairs[row["set"]].append((LABELS.index(row["post"]), post.argmax()))
        elif row.get("towards"):
            pairs[row["set"]].append((LABELS.index(row["towards"][0]), names[: len(row["towards"])].mean(0).argmax()))
        elif len(row.get("emotions", [])) == 1:
            pairs[row["set"]].append((EMOTIONS.index(row["emotions"][0]), emotion.argmax()))
    figures = []
    for name, both in pairs.items():
        gold, guess = numpy.array(both).T
        recall, f1 = (
            each(gold, guess, labels=numpy.unique(gold), average="macro") for each in [recall_score, f1_score]
        )
        figures.append(f"{name} {100 * recall:.1f}/{100 * f1:.1f}")
    print(f"{title}: {', '.join(figures)}", flush=True)
