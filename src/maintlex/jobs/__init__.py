"""One function for each command, with its options as keywords. docs/python.md describes them."""

from maintlex.core.progress import Cancelled, Progress
from maintlex.jobs.anonymising import anonymise, restore
from maintlex.jobs.cleaning import clean
from maintlex.jobs.labelling import label
from maintlex.jobs.learning import adapt, terms
from maintlex.jobs.lives import life
from maintlex.jobs.reporting import report
from maintlex.jobs.searching import search
from maintlex.jobs.summary import Summary

__all__ = [
    "Cancelled",
    "Progress",
    "Summary",
    "adapt",
    "anonymise",
    "clean",
    "label",
    "life",
    "report",
    "restore",
    "search",
    "terms",
]
