name: cardiology
description: Biomedical answers, with cardiology's short forms and no citation marks.
extends: biomedical
before:
  - regex_replace: {id: remove_citation, pattern: '\s*\[\d+\]$'}
  - aliases: {file: cardiology-aliases.csv}
configure:
  units:
    table: {bpm: [beats per minute]}
tests:
  match:
    - [MI, Myocardial infarction]
    - ['AFib [12]', atrial fibrillation]
    - [72 beats per minute, 72 bpm]
  differ:
    - [5 mg, 5 Mg]
    - [2.5 mg, 25 mg]
