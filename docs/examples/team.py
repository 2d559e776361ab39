import re


def normalize_answer(text):
    """The same as SQuAD's."""
    text = re.sub(r"[^a-z0-9\s]", " ", text.lower())
    return " ".join(word for word in text.split() if word not in ("a", "an", "the"))


def exact_match_score(prediction, gold):
    return normalize_answer(gold) in normalize_answer(prediction)
