"""All of the journal paper's Table 5 at its real size: python -m benchmarks.table5 N_JOBS"""

import sys

import lexcomp
from lexcomp.scores import accuracy
from lexcomp.studies.ablation import ablate

if __name__ == "__main__":
    corpus = lexcomp.load_corpus("simulated", size="paper", search=True, n_jobs=sys.argv[1])
    run = lexcomp.cross_validate(corpus, "bilinear")
    at_random = lexcomp.prepare(corpus.with_params(boundaries="random"))
    for kind, results in ablate(run, {"aligned": run.turns, "random": at_random}).items():
        for features, rows in results.items():
            print(f"{kind:8}{features:14}{accuracy(rows):.3f}")
