"""Steps that find the answer in a model's output. One that finds nothing passes the text on."""
