extends: squad-numeric                # SQuAD's steps, but 1.5 is not 15
before: [fold_accents, dates, units]  # your own steps
tests:
  match: [[5 kilometres, 5 km]]
  differ: [[8 degrees, -8 degrees]]
