"""`maintlex app`: one page for every job."""
