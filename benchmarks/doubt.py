"""Fit the doubt that `terms` and `review` show, and measure its calibration.

    python benchmarks/doubt.py [--models DIR] [--write]

Each company's training split is read by a model that was trained without it. A term's doubt
should be the share of its rows that this model gets wrong. The calibration is that of weights
fitted to the other two companies. --write stores the weights that are fitted to all three.
"""

import argparse
import json
from pathlib import Path

import numpy as np
from new_site import left_out_model
from public_data import COMPANIES, maintnorm
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from maintlex.core.edits import TOKEN, token_targets
from maintlex.site.doubt import WEIGHTS
from maintlex.site.questions import Questioner
from maintlex.site.survey import Survey
from maintlex.site.terms import locate

BANDS = (0, 0.05, 0.15, 0.3, 0.5, 0.7, 1)


def judged_terms(company, ranker):
    """Yield a term's evidence, whether one of its examples is misread, and that one's weight."""
    labels = {labelled.text: labelled.targets for labelled in maintnorm(company, "train")}
    edits = dict(zip(labels, ranker.edits(list(labels)), strict=True))
    for question in Questioner(Survey.of(list(labels)), ranker).ranked(least_doubt=0):
        examples = question.term.examples if question.doubt.evidence else []
        for text in examples:
            start, end, _, _ = next(locate(text, question.key))
            read = zip(
                TOKEN.finditer(text), token_targets(text, edits[text]), labels[text], strict=True
            )
            is_wrong = any(
                ours.lower() != theirs.lower()
                for token, ours, theirs in read
                if token.start() < end and start < token.end()
            )
            yield question.doubt.evidence, is_wrong, 1 / len(examples)


def fit(examples):
    evidence, wrong, weights = zip(*examples, strict=True)
    columns = DictVectorizer()
    model = LogisticRegression(fit_intercept=False, max_iter=1000)
    model.fit(columns.fit_transform(evidence), wrong, sample_weight=weights)
    return dict(zip(columns.feature_names_, model.coef_[0].round(3).tolist(), strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", type=Path, help="keep and reuse the trained models here")
    parser.add_argument("--write", action="store_true")
    options = parser.parse_args()
    sites = {c: list(judged_terms(c, left_out_model(c, options.models, False))) for c in COMPANIES}
    rows = []
    for company, examples in sites.items():
        weights = fit([row for other in COMPANIES if other != company for row in sites[other]])
        for evidence, is_wrong, weight in examples:
            score = sum(weights.get(name, 0) * value for name, value in evidence.items())
            rows.append((1 / (1 + np.exp(-score)), is_wrong, weight))
    doubt, wrong, weight = np.array(rows).T
    print("| Doubt | Terms | Mean doubt | Misread |\n|---|---:|---:|---:|")
    band = np.digitize(doubt, BANDS)
    for index in np.unique(band):
        chosen = band == index
        means = (np.average(values[chosen], weights=weight[chosen]) for values in (doubt, wrong))
        shown = " | ".join(f"{mean:.2f}" for mean in means)
        print(f"| {BANDS[index - 1]} to {BANDS[index]} | {weight[chosen].sum():,.0f} | {shown} |")
    if options.write:
        weights = fit([row for examples in sites.values() for row in examples])
        WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
