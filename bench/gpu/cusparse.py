"""The baseline: one pass of PLSA's EM in PyTorch, whose sparse products on CUDA are cuSPARSE's.

Usage: cusparse.py K[,K...] FOLDER...   where each folder is a corpus as stored.ts writes it.
Prints one line of JSON for each folder and K. Without CUDA it runs on the CPU, and says so.
"""

import json
import statistics
import sys
import time
import warnings
from pathlib import Path

import numpy as np
import torch

warnings.filterwarnings("ignore", message="Sparse")
CUDA = torch.cuda.is_available()
DEVICE = "cuda" if CUDA else "cpu"
SECONDS = 0.03
SAMPLES = 5


class Counts:
    """A corpus by document and by word. The transposition is made once, outside the timing, as ours is."""

    def __init__(self, folder, index_type):
        def load(name, dtype):
            return torch.from_numpy(np.fromfile(folder / name, dtype)).to(DEVICE)

        offsets, words = load("offsets", np.int32).long(), load("words", np.int32).long()
        self.values = load("counts", np.float32)
        self.shape = (len(offsets) - 1, len(json.loads((folder / "vocabulary").read_bytes())))
        self.order = torch.argsort(words, stable=True)
        documents = torch.repeat_interleave(offsets.diff())
        word_ends = torch.bincount(words, minlength=self.shape[1]).cumsum(0)
        word_offsets = torch.cat([word_ends.new_zeros(1), word_ends])
        self.rows = (offsets.to(index_type), words.to(index_type))
        self.columns = (word_offsets.to(index_type), documents[self.order].to(index_type))

    def by_document(self, values):
        return torch.sparse_csr_tensor(*self.rows, values, self.shape)

    def by_word(self, values):
        return torch.sparse_csr_tensor(*self.columns, values[self.order], self.shape[::-1])


def em_pass(counts, document_counts, word_counts):
    """From expected counts (D x K and V x K) to new ones, and the log-likelihood."""
    documents = document_counts / document_counts.sum(1, keepdim=True).clamp_min(1e-18)
    words = word_counts / word_counts.sum(0).clamp_min(1e-18)
    pattern = counts.by_document(counts.values)
    normalisers = torch.sparse.sampled_addmm(pattern, documents, words.T, beta=0).values()
    ratios = counts.values / normalisers
    return (
        documents * (counts.by_document(ratios) @ words),
        words * (counts.by_word(ratios) @ documents),
        torch.dot(counts.values, normalisers.log()),
    )


def time_pass(counts, topics):
    torch.manual_seed(1)
    start = [torch.rand(rows, topics, device=DEVICE) + 0.5 for rows in counts.shape]
    *tables, before = em_pass(counts, *start)
    *tables, after = em_pass(counts, *tables)
    tokens = counts.values.sum()
    if not (after > before and all(torch.isclose(table.sum(), tokens, rtol=1e-3) for table in tables)):
        raise ArithmeticError("the pass lost tokens or likelihood")

    def time_runs(runs):
        started = time.perf_counter()
        for _ in range(runs):
            likelihood = em_pass(counts, *tables)[2]
        likelihood.item()  # Waits for the device.
        return time.perf_counter() - started

    runs = 1
    while time_runs(runs) < SECONDS:
        runs *= 2
    return 1000 * statistics.median(time_runs(runs) for _ in range(SAMPLES)) / runs


def measure(folder, topics):
    """The baseline gets the faster of the two index types."""
    times, problems = [], []
    for index_type in (torch.int32, torch.int64):
        try:
            counts = Counts(folder, index_type)
            times.append(time_pass(counts, topics))
        except (RuntimeError, ArithmeticError) as error:
            problems.append(str(error)[:300])
    if not times:
        return {"failed": True, "note": problems[-1]}
    where = f"cuSPARSE on {torch.cuda.get_device_name()}" if CUDA else "on the CPU, not cuSPARSE"
    note = f"PLSA pass, PyTorch {torch.__version__}, {where}"
    return {"milliseconds": min(times), "bytes": 8 * len(counts.values) * topics, "note": note}


for folder in map(Path, sys.argv[2:]):
    for topics in map(int, sys.argv[1].split(",")):
        print(json.dumps({"name": f"{folder.name}, K = {topics}", **measure(folder, topics)}))
