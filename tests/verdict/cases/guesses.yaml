- reason: several_guesses
  decides: |
    Oslo, Bergen | Oslo
    Oslo and Bergen | Oslo
    Sweden, Norway | Sweden
    Oslo; Bergen | Bergen
    Lima/Oslo | Oslo
    Oslo? Bergen? | Oslo
    Lima Quito Oslo | Oslo
    maybe Oslo | Oslo
    Spain, France, Portugal | Spain and Portugal
    the Nile, the Amazon | Nile
    at least 31 | 31
    before 1871 | 1871
- reason: threshold_met
  leaves: |
    Oslo, Norway | Oslo
    Austin, Texas, USA | Austin
    Oslo, the capital of Norway | Oslo
    March 5, 1990 | 1990
    Martin Luther King, Jr. | Martin Luther King
    Portugal, Spain | Spain and Portugal
    Mary Wollstonecraft Shelley | Shelley
    Paris France | Paris
    more than 31 days | over 31 days
- reason: same_yes_no
  leaves: |
    Yes, it is, and always was | yes
