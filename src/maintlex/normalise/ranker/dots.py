"""The full stop that ends a short form."""

from maintlex.normalise.ranker.setting import ONE_SENTENCE


def is_followed_by_own_dot(text: str, end: int) -> bool:
    """`HYD. LEAK` is `hydraulic leak`. In prose the full stop may well end a sentence."""
    if text[end : end + 1] != "." or not text[end + 1 :].strip():
        return False
    following = text[end + 1]
    return (
        following.isalnum() or following == "," or (following == " " and len(text) <= ONE_SENTENCE)
    )
