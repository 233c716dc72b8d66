"""Prints the seconds that scikit-learn's CountVectorizer takes over a JSON list of texts: the best of two runs."""

import json
import sys
import time

from sklearn.feature_extraction.text import CountVectorizer

with open(sys.argv[1], encoding="utf-8") as file:
    texts = json.load(file)


def seconds():
    start = time.perf_counter()
    CountVectorizer(stop_words="english", min_df=2).fit_transform(texts)
    return time.perf_counter() - start


print(min(seconds(), seconds()))
