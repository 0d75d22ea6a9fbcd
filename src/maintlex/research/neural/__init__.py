"""Encoder-decoder engines. Importing any of them checks that the `neural` extra is installed."""

from maintlex.core.extras import require_extra

require_extra("neural", "torch", "transformers", "accelerate")
