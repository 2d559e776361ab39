- reason: threshold_met
  decides: |
    The composer was Tchaikovsky. | Tchaikowsky
    the optic chiasma | optic chiasm
    It is Khartoum. | Kartoum
    They mined aluminium. | aluminum
    It is called haemoglobin. | hemoglobin
    The colour. | color
    Order a karyotype. | Karotype
    It was Tchaikovsky. | Tchaikovski
    It is sulphuric acid. | sulfuric acid
    Globalisation did. | globalization
    In Cincinatti. | Cincinnati
    It is the oesophagus. | esophagus
    It was Dostoevsky. | Dostoyevsky
    In Kazakstan. | Kazakhstan
    It was Muammar Gaddafi. | Muammar Gadhafi
    The theatre. | theater
    It is paediatrics. | pediatrics
    Sukhwinder Singh | Sukhvinder Singh
- reason: below_threshold
  leaves: |
    Australia | Austria
    It is Slovenia. | Slovakia
    It is chloride. | chlorine
    It is hypotension. | hypertension
    Give prednisolone. | prednisone
    It is sulfite. | sulfate
    a dessert | desert
    It is Columbia. | Colombia
    It is the urethra. | ureter
    It is adsorption. | absorption
    It is Mauritius. | Mauritania
    It is methanol. | ethanol
    efferent | afferent
    It is cytokine. | cytosine
    It is thiamine. | thymine
    It is the ilium. | ileum
    It is abduction. | adduction
