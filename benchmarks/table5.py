"""All of the journal paper's Table 5 at its real size: python -m benchmarks.table5 N_JOBS"""

import sys
from operator import methodcaller

import lexcomp
from lexcomp.methods.two_layer import TABLE_5
from lexcomp.scores import accuracy

if __name__ == "__main__":
    corpus = lexcomp.load_corpus("simulated", size="paper", search=True, n_jobs=sys.argv[1])
    run = lexcomp.cross_validate(corpus, "bilinear")
    at_random = lexcomp.prepare(corpus.with_params(boundaries="random"))
    for features in TABLE_5:
        variant = run.vary(methodcaller("with_features", features))
        print(features, accuracy(variant.predict()), accuracy(variant.predict(at_random)))
