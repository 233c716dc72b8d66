"""Fits one peer on a split's training part: peers.py PEER JOB_JSON.

Writes its K x V topics as float32 to job["out"], and prints the seconds from counts in memory to topics in memory.
"""

import json
import os
import subprocess
import sys
import tempfile
import time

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


def tomotopy(matrix, job):
    import tomotopy as tp

    model = tp.LDAModel(k=job["topics"], alpha=job["alpha"], eta=job["eta"], seed=job["seed"])
    model.optim_interval = 0
    for tokens in token_lists(matrix):
        model.add_doc(tokens)
    start = time.perf_counter()
    model.train(job["passes"], workers=job["threads"])
    seconds = time.perf_counter() - start
    topics = np.full((job["topics"], job["words"]), job["eta"])
    used = [int(word) for word in model.used_vocabs]
    for k in range(job["topics"]):
        topics[k, used] = model.get_topic_word_dist(k, normalize=False)
    return seconds, topics


def mallet(matrix, job):
    with tempfile.TemporaryDirectory() as folder:
        text, data, result = (os.path.join(folder, name) for name in ["text", "data", "result"])
        with open(text, "w") as file:
            file.writelines(f"{d} x {' '.join(tokens)}\n" for d, tokens in enumerate(token_lists(matrix)))
        subprocess.run(
            ["mallet", "import-file", "--input", text, "--output", data, "--keep-sequence", "--token-regex", r"\d+"],
            check=True,
        )
        options = {
            "input": data,
            "num-topics": job["topics"],
            "alpha": job["alpha"] * job["topics"],
            "beta": job["eta"],
            "num-iterations": job["passes"],
            "num-threads": job["threads"],
            "random-seed": job["seed"],
            "show-topics-interval": 0,
            "word-topic-counts-file": result,
        }
        flags = [str(part) for name, value in options.items() for part in (f"--{name}", value)]
        # The clock runs between two lines of its log, so Java's start and the files do not count.
        with subprocess.Popen(["mallet", "train-topics", *flags], stderr=subprocess.PIPE, text=True) as process:
            for line in process.stderr:
                if line.startswith("Data loaded"):
                    start = time.perf_counter()
                if line.startswith("Total time"):
                    seconds = time.perf_counter() - start
        topics = np.full((job["topics"], job["words"]), job["eta"])
        with open(result) as file:
            for _, word, *pairs in map(str.split, file):
                for pair in pairs:
                    k, count = pair.split(":")
                    topics[int(k), int(word)] += int(count)
    return seconds, topics


def sklearn(matrix, job):
    from sklearn.decomposition import LatentDirichletAllocation

    inner = {"max_doc_update_iter": job["inner"], "mean_change_tol": 0} if "inner" in job else {}
    model = LatentDirichletAllocation(
        job["topics"],
        doc_topic_prior=job["alpha"],
        topic_word_prior=job["eta"],
        max_iter=job["passes"],
        n_jobs=job["threads"],
        random_state=job["seed"],
        **inner,
    )
    start = time.perf_counter()
    model.fit(matrix)
    return time.perf_counter() - start, model.components_


def gensim(matrix, job):
    from gensim.models import LdaMulticore

    corpus = [list(zip(row.indices.tolist(), row.data.tolist())) for row in matrix]
    start = time.perf_counter()
    model = LdaMulticore(
        corpus,
        job["topics"],
        id2word={w: str(w) for w in range(job["words"])},
        workers=job["threads"],
        passes=job["passes"],
        alpha=job["alpha"],
        eta=job["eta"],
        eval_every=None,
        random_state=job["seed"],
    )
    return time.perf_counter() - start, model.get_topics()


if __name__ == "__main__":
    job = json.loads(sys.argv[2])
    peer = {"tomotopy": tomotopy, "mallet": mallet, "sklearn": sklearn, "gensim": gensim}[sys.argv[1]]
    seconds, topics = peer(read_counts(job), job)
    topics.astype("<f4").tofile(job["out"])
    print(seconds)
