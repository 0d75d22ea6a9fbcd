"""Work out the shipped model's catalogue of its own words again.

    python scripts/stock_catalogue.py

Run it after a change to the model, to the language's lists, or to candidates, features or caution.
"""

from maintlex.normalise.ranker.stock import FOLDER, write_stock
from maintlex.normalise.store import load_engine

if __name__ == "__main__":
    write_stock(load_engine().knowledge, FOLDER)
