"""Scores word lists with gensim. Reads { texts, topics, cases } as JSON, and writes each case's scores and time."""

import json
import sys
import time

from gensim.corpora import Dictionary
from gensim.models import CoherenceModel

NAMES = {"npmi": "c_npmi", "umass": "u_mass", "cv": "c_v"}


def score(texts, topics, dictionary, counts, case):
    window = case["window"]
    if case.get("cutWindows"):
        # As its window slides, gensim forgets a word when one copy leaves, though another is still inside.
        # Given each window as a text of its own, it counts rightly.
        texts = [text[i : i + window] for text in texts for i in range(max(len(text) - window, 0) + 1)]
    if case["measure"] == "umass":
        source = {"corpus": counts}
    else:
        source = {"texts": texts, "window_size": max(map(len, texts)) if window == "document" else window}
    start = time.perf_counter()
    model = CoherenceModel(
        topics=topics,
        dictionary=dictionary,
        coherence=NAMES[case["measure"]],
        topn=len(topics[0]),
        processes=2,
        **source,
    )
    by_topic = [float(value) for value in model.get_coherence_per_topic()]
    return {**case, "byTopic": by_topic, "seconds": time.perf_counter() - start}


if __name__ == "__main__":
    job = json.load(sys.stdin)
    dictionary = Dictionary(job["texts"])
    counts = [dictionary.doc2bow(text) for text in job["texts"]]
    json.dump([score(job["texts"], job["topics"], dictionary, counts, case) for case in job["cases"]], sys.stdout)
