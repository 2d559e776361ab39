- changes:
    TNF-alpha: TNF α
    TNFalpha: TNF α
    Beta-catenin: β catenin
    NF-kappaB: NF κ B
    IL-1β: IL-1 β
    ΔF508: δ F508
    γδ T cells: γ δ T cells
    mu-opioid: μ opioid
    ERα-: ER α-
  leaves: [5 μg, 10 μM, alphabet, betaine, Meta, Pi, PSI, 5 Ω, λόγος, taurine, α]
  merges:
  - [psi, ψ]
