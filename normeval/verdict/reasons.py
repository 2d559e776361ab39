"""The stable codes by which a verdict says why. A code never changes its meaning."""

REASONS = {
    # Accepted.
    "exact_match": "The prediction equals a gold once both are normalized.",
    "threshold_met": "The rule's metric reaches its threshold, and no guard objects.",
    "same_yes_no": "The prediction gives the gold's yes or no.",
    "same_choice": "The prediction chooses the gold's letter.",
    "same_value": "The answer's value is the gold's, or is within a tolerance of it.",
    # Rejected.
    "missing": "There is no prediction.",
    "no_answer_found": "Extraction left nothing of the prediction.",
    "declined": "The no-answer probability is above its threshold.",
    "below_threshold": "The rule's metric is under its threshold for every gold.",
    "wrong_yes_no": "The prediction does not give the gold's yes or no.",
    "other_choice": "The prediction mentions the gold's letter but does not choose it.",
    "refusal": "The gold's words are there only in a refusal or a doubt.",
    "negated": "The prediction denies the gold, or lacks the gold's own denial.",
    "hedged": "The gold is only one of rival answers.",
    "several_guesses": "The prediction lists more items than the gold has.",
    "other_number": "A number or date of the gold is missing, or has another sign, unit or bound.",
    "only_in_working": "The gold's number is there only as an input to a sum.",
    "opposite": "An opposite word or bound stands in place of the gold's.",
    "other_identifier": "The match is part of another gene, model or code.",
    "other_drug": "The dose is the gold's, but the drug is another.",
    "partial_list": "An item of the gold's list is missing.",
    "other_name": "The matching words belong to another name.",
    "echoes_question": "The match rests on words that the question supplied.",
    "no_value": "The gold is a number, and the prediction states none as its answer.",
    "other_value": "The answer's value is outside every tolerance of the gold's.",
    "other_sign": "The answer has the gold's value with the other sign.",
    "other_scale": "The answer has the gold's digits in another scale.",
    "other_unit": "The answer has the gold's value in another currency or unit.",
}
