"""Fits one peer on a split's training part: peers.py PEER JOB_JSON.

For each number of passes in job["budgets"], writes the K x V topics as float32 to the file topics-PASSES in
job["folder"]. Prints a JSON list of the seconds that each took, from counts in memory to topics in memory.
"""

import json
import os
import re
import subprocess
import sys
import time
import warnings

import numpy as np
from scipy.sparse import csr_matrix


def read_counts(job):
    offsets, words, counts = (
        np.fromfile(os.path.join(job["folder"], name), dtype)
        for name, dtype in [("offsets", np.uint32), ("words", np.uint32), ("counts", np.float32)]
    )
    return csr_matrix((counts.astype(float), words, offsets), shape=(len(offsets) - 1, job["words"]))


def token_lists(matrix):
    return ([str(w) for w in np.repeat(row.indices, row.data.astype(int))] for row in matrix if row.nnz)


def write_texts(matrix, path):
    with open(path, "w") as file:
        file.writelines(f"{d} x {' '.join(tokens)}\n" for d, tokens in enumerate(token_lists(matrix)))


def as_flags(options):
    return [str(part) for name, value in options.items() for part in (f"--{name}", value)]


def smoothed_topics(rows, job):
    """`rows` gives each word with its counts, as a list of "topic:count"."""
    topics = np.full((job["topics"], job["words"]), job["eta"])
    for word, pairs in rows:
        for pair in pairs:
            k, count = pair.split(":")
            topics[int(k), int(word)] += int(count)
    return topics


# A peer yields seconds and topics for each budget. Only tomotopy can pause; the others start again for each.


def tomotopy(matrix, job):
    import tomotopy as tp

    warnings.filterwarnings("ignore", "The training result may differ")
    model = tp.LDAModel(k=job["topics"], alpha=job["alpha"], eta=job["eta"], seed=job["seed"])
    model.optim_interval = 0
    for tokens in token_lists(matrix):
        model.add_doc(tokens)
    seconds = 0
    for passes in np.diff([0, *job["budgets"]]):
        start = time.perf_counter()
        model.train(int(passes), workers=job["threads"])
        seconds += time.perf_counter() - start
        topics = np.full((job["topics"], job["words"]), job["eta"])
        used = [int(word) for word in model.used_vocabs]
        for k in range(job["topics"]):
            topics[k, used] = model.get_topic_word_dist(k, normalize=False)
        yield seconds, topics


def mallet(matrix, job):
    text, data, result = (os.path.join(job["folder"], f"mallet.{name}") for name in ["text", "data", "result"])
    write_texts(matrix, text)
    subprocess.run(
        ["mallet", "import-file", "--input", text, "--output", data, "--keep-sequence", "--token-regex", r"\d+"],
        check=True,
    )
    for passes in job["budgets"]:
        options = {
            "input": data,
            "num-topics": job["topics"],
            "alpha": job["alpha"] * job["topics"],
            "beta": job["eta"],
            "num-iterations": passes,
            "num-threads": job["threads"],
            "random-seed": job["seed"],
            "show-topics-interval": 0,
            "word-topic-counts-file": result,
        }
        # The clock runs between two lines of its log, so Java's start and the files do not count.
        command = ["mallet", "train-topics", *as_flags(options)]
        log = []
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            for line in process.stderr:
                log.append(line)
                if line.startswith("Data loaded"):
                    start = time.perf_counter()
                if line.startswith("Total time"):
                    seconds = time.perf_counter() - start
        if process.returncode != 0:
            sys.exit("".join(log[-20:]))
        with open(result) as file:
            yield seconds, smoothed_topics(((word, pairs) for _, word, *pairs in map(str.split, file)), job)


def warplda(matrix, job):
    prefix = os.path.join(job["folder"], "warplda")
    write_texts(matrix, f"{prefix}.txt")
    subprocess.run(["format", "--prefix", prefix], check=True, stdout=subprocess.DEVNULL)
    for passes in job["budgets"]:
        options = {
            "prefix": prefix,
            "k": job["topics"],
            "alpha": job["alpha"] * job["topics"],
            "beta": job["eta"],
            "niter": passes,
        }
        log = subprocess.check_output(
            ["warplda", *as_flags(options), "--nodumpz", "--nowriteinfo"],
            env={**os.environ, "OMP_NUM_THREADS": str(job["threads"])},
            text=True,
        )
        # It times each iteration itself, so its start and the files do not count.
        seconds = sum(map(float, re.findall(r"^Iteration \d+, ([\d.]+) s", log, re.MULTILINE)))
        with open(f"{prefix}.vocab") as words, open(f"{prefix}.model") as model:
            next(model)
            yield seconds, smoothed_topics(zip(words, (line.split()[1:] for line in model)), job)


def sklearn(matrix, job):
    from sklearn.decomposition import LatentDirichletAllocation

    inner = {"max_doc_update_iter": job["inner"], "mean_change_tol": 0} if "inner" in job else {}
    for passes in job["budgets"]:
        model = LatentDirichletAllocation(
            job["topics"],
            doc_topic_prior=job["alpha"],
            topic_word_prior=job["eta"],
            max_iter=passes,
            n_jobs=job["threads"],
            random_state=job["seed"],
            **inner,
        )
        start = time.perf_counter()
        model.fit(matrix)
        yield time.perf_counter() - start, model.components_


def gensim(matrix, job):
    from gensim.models import LdaMulticore

    corpus = [list(zip(row.indices.tolist(), row.data.tolist())) for row in matrix]
    for passes in job["budgets"]:
        start = time.perf_counter()
        model = LdaMulticore(
            corpus,
            job["topics"],
            id2word={w: str(w) for w in range(job["words"])},
            workers=job["threads"],
            passes=passes,
            alpha=job["alpha"],
            eta=job["eta"],
            eval_every=None,
            random_state=job["seed"],
        )
        yield time.perf_counter() - start, model.get_topics()


if __name__ == "__main__":
    job = json.loads(sys.argv[2])
    peers = {peer.__name__: peer for peer in [tomotopy, mallet, warplda, sklearn, gensim]}
    times = []
    for passes, (seconds, topics) in zip(job["budgets"], peers[sys.argv[1]](read_counts(job), job)):
        topics.astype("<f4").tofile(os.path.join(job["folder"], f"topics-{passes}"))
        times.append(seconds)
    print(json.dumps(times))
