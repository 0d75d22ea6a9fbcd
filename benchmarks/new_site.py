"""ERR at a company left out of training: as trained, adapted, and after answers in `review`.

    python benchmarks/new_site.py [--models DIR] [--plot FILE]

No glossary is used. The site's text is its training split, whose labels only the simulated
reviewer sees, and then only for the rows that the page shows.
"""

import argparse
from collections import Counter
from pathlib import Path
from statistics import fmean

from public_data import COMPANIES, maintnorm

from maintlex.normalise.ranker.alignment import align
from maintlex.normalise.ranker.training import train_ranker
from maintlex.normalise.store import load_engine
from maintlex.research.evaluation.scores import score_engine
from maintlex.site.questions import Questioner
from maintlex.site.survey import Survey
from maintlex.site.teaching import Decisions, adapt, build_site_model, save_model
from maintlex.site.terms import locate

ANSWERS = (25, 50, 100, 200)
STAGES = ("As trained", "Adapted", *(f"{count} answers" for count in ANSWERS))
SKIP = object()


def left_out_model(company, folder, listed):
    """Train without the company, or reuse the model that an earlier run left in `folder`."""
    path = folder and folder / f"without_{company[-1]}{'_listed' * listed}"
    if path and path.is_dir():
        return load_engine(path)
    sites = [maintnorm(other, "train") for other in COMPANIES if other != company]
    ranker = train_ranker(sites, language="en", listed_abbreviations=listed)
    if path:
        folder.mkdir(exist_ok=True)
        save_model(ranker, path)
    return ranker


def answer(question, labels, splitter):
    """Answer for all rows if two thirds of the rows shown agree. Skipping costs an answer too."""
    votes = Counter()
    for text in question.term.examples:
        start, end, _, _ = next(locate(text, question.key))
        parts = [s for s in align(labels[text], splitter) if s.start < end and s.end > start]
        if parts and (parts[0].start, parts[-1].end) == (start, end):
            target = " ".join(" ".join(part.target for part in parts).split())
            votes.update([target] * bool(target) + [None] * (target == text[start:end]))
    for target, count in votes.most_common(1):
        if 3 * count >= 2 * len(question.term.examples):
            return target
    return SKIP


def curve(company, ranker, split):
    site, gold = maintnorm(company, "train"), maintnorm(company, split)
    labels = {labelled.text: labelled for labelled in site}
    survey = Survey.of(labelled.text for labelled in site)
    questions = Questioner(survey, ranker).ranked()  # the page's own order
    answers = [(q.key, answer(q, labels, ranker.knowledge.splitter)) for q in questions[:200]]
    yield score_engine(ranker, gold).err
    yield score_engine(adapt(ranker, survey), gold).err
    for count in ANSWERS:
        terms = {key: target for key, target in answers[:count] if target is not SKIP}
        model = build_site_model(ranker, questions, Decisions(terms, {}))
        yield score_engine(model, gold).err


def plot(curves, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4), dpi=110, layout="constrained")
    axes = figure.subplots()
    places = (-20, 0, *ANSWERS)
    for (name, scores), colour in zip(
        curves.items(), ("#2a6fb0", "#d98a1f", "#1d7a4f", "#1b2733"), strict=True
    ):
        width = 2.6 if name == "Mean" else 1.3
        axes.plot(places, scores, "o-", color=colour, linewidth=width, markersize=4, label=name)
    axes.legend(loc="lower right", frameon=False)
    axes.set_xticks(places, ("as\ntrained", "0\nadapted", *map(str, ANSWERS)), fontsize=8)
    axes.set(xlim=(-30, 210), xlabel="Answers in review", ylabel="ERR at the company left out")
    axes.grid(axis="y", color="#e2e7ec")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", type=Path, help="keep and reuse the trained models here")
    parser.add_argument("--split", choices=["val", "test"], default="test")
    parser.add_argument("--listed", action="store_true", help="use the list of abbreviations")
    parser.add_argument("--plot", type=Path, help="draw the curve in this image file")
    options = parser.parse_args()

    def show(name):
        print(f"| {name} | {' | '.join(f'{err:.1f}' for err in curves[name])} |", flush=True)

    print(f"| Left out | {' | '.join(STAGES)} |\n|---|{'---:|' * len(STAGES)}")
    curves = {}
    for company in COMPANIES:
        name = f"Company {company[-1].upper()}"
        ranker = left_out_model(company, options.models, options.listed)
        curves[name] = list(curve(company, ranker, options.split))
        show(name)
    curves["Mean"] = list(map(fmean, zip(*curves.values(), strict=True)))
    show("Mean")
    if options.plot:
        plot(curves, options.plot)


if __name__ == "__main__":
    main()
