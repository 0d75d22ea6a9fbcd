"""CPU time for `review` to open 100,000 model-written rows and to answer, beside cleaning them.

python benchmarks/review_speed.py
"""

from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from made_up_orders import made_up_orders

from maintlex import Normaliser
from maintlex.normalise.glossary import Glossary
from maintlex.site.review.project import Project
from maintlex.site.review.rows import Rows
from maintlex.site.review.session import Session
from maintlex.web.review.views import overview, warning_view

ANSWERS = 10


def main():
    texts = [f"{asset[:2]}{order} {text}" for order, _, asset, text, _ in made_up_orders(100_000)]
    with TemporaryDirectory() as folder, closing(Project(Path(folder))) as project:
        start = process_time()
        engine = Normaliser.load().engine
        session = Session(Rows("orders", [Counter(texts)]), engine, Glossary(), project)
        question = overview(session)["question"]
        opened = process_time()
        for _ in range(ANSWERS):
            warning_view(session, session.answer(question["key"], question["proposal"], None))
            session.decide(question["key"], question["proposal"], None)
            question = overview(session)["question"]
        answered = process_time()
    Normaliser.load().clean(texts)
    print(f"Open: {opened - start:.1f} s. Answer: {1000 * (answered - opened) / ANSWERS:.0f} ms.")
    print(f"Clean the same rows: {process_time() - answered:.1f} s.")


if __name__ == "__main__":
    main()
