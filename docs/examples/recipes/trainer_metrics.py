import json

import normeval


def compute_metrics(evaluation):
    """The keys of evaluate's `squad` metric, or of `squad_v2` if there are probabilities."""
    rows, references = evaluation.predictions, evaluation.label_ids
    predictions = {row["id"]: row["prediction_text"] for row in rows}
    answers = {reference["id"]: reference["answers"] for reference in references}
    if "no_answer_probability" not in rows[0]:
        [result] = normeval.evaluate(predictions, answers, "squad-v1")
        return {"exact_match": result.exact_match, "f1": result.f1}
    probabilities = {row["id"]: row["no_answer_probability"] for row in rows}
    report = normeval.evaluate(predictions, answers, na_probs=probabilities)
    return json.loads(report.render("squad"))
