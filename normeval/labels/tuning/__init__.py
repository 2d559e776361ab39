"""A better policy: searched on half of the labelled questions, and tested on the rest."""
