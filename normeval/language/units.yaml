# Symbols match only as written. Names match in any case, with or without a plural s.
prefixes: {p: pico, n: nano, μ: micro, m: milli, c: centi, d: deci, h: hecto, k: kilo, M: mega, G: giga, T: tera}
metric:
  m: {names: [metre, meter], prefixes: nμmckM}
  g: {names: [gram, gramme], prefixes: pnμmkM}
  L: {names: [litre, liter], symbols: [l], prefixes: nμmcdM}
  s: {names: [second, sec], prefixes: nμm}
  mol: {names: [mole], prefixes: pnμm}
  M: {names: [molar], prefixes: pnμm}
  Eq: {names: [equivalent], prefixes: m}
  Hz: {names: [hertz], prefixes: mkMGT}
  W: {names: [watt], prefixes: μmkMGT}
  Wh: {names: [watt hour], prefixes: mkMGT}
  V: {names: [volt], prefixes: μmkM}
  eV: {names: [electronvolt], prefixes: mkMGT}
  J: {names: [joule], prefixes: mkMG}
  N: {names: [newton], prefixes: mkM}
  cal: {names: [calorie], prefixes: k}
  Pa: {names: [pascal], prefixes: mhkMG}
  Sv: {names: [sievert], prefixes: μm}
  Bq: {names: [becquerel], prefixes: kMG}
  Da: {names: [dalton], prefixes: k}
  bit: {names: [bit], prefixes: kMG}
other:
  μg: {symbols: [mcg]}
  μm: {names: [micron]}
  Nm: {names: [newton metre, newton meter]}
  Mbps: {names: [megabits per second]}
  MBps: {names: [megabytes per second]}
  V: {symbols: [v]}
  W: {symbols: [w]}
  Mbit: {names: [mbit]}
  kcal: {symbols: [Cal]}
  kg: {names: [kilo], symbols: [Kg, KG, kgs]}
  km: {symbols: [Km, KM, kms]}
  tonne: {names: [tonne, metric ton, metric tonne]}
  mi: {names: [mile]}
  yd: {names: [yard], symbols: [yds]}
  ft: {names: [foot, feet]}
  inch: {names: [inch, inches]}
  lb: {names: [pound], symbols: [lbs]}
  oz: {names: [ounce]}
  gal: {names: [gallon]}
  ha: {names: [hectare]}
  min: {names: [minute, min]}
  h: {names: [hour, hr]}
  day: {}
  week: {}
  weeks: {symbols: [wk, wks]}
  year: {}
  years: {symbols: [yr, yrs]}
  mi/h: {names: [mph]}
  km/h: {names: [kph, kmph, kmh]}
  rpm: {names: [revolutions per minute]}
  bpm: {names: [beats per minute]}
  ppm: {names: [parts per million]}
  mmHg: {names: [mmhg, mm hg, millimetres of mercury, millimeters of mercury]}
  IU: {names: [iu, international unit]}
  Gy: {}
  mA: {names: [milliamp, milliampere]}
  amp: {names: [amp, ampere]}
  dB: {names: [decibel]}
  hp: {names: [horsepower]}
  kB: {names: [kilobyte], symbols: [KB]}
  MB: {names: [megabyte]}
  GB: {names: [gigabyte]}
  TB: {names: [terabyte]}
  K: {names: [kelvin, degrees kelvin]}
  °: {names: [degree, deg]}
  °C: {names: [°c, ° c, ºc, ℃, celsius, degree c, degrees c, deg c, degree celsius, degrees celsius, degrees centigrade, ° celsius]}
  °F: {names: [°f, ° f, ºf, ℉, fahrenheit, degree f, degrees f, deg f, degree fahrenheit, degrees fahrenheit, ° fahrenheit]}
lengths: [mm, cm, m, km, inch, ft, yd, mi]
# For the option `clinical`. Elsewhere these spellings often mean something else.
clinical:
  U: [unit, units, Unit, Units]
  mU: [milliunit, milliunits]
  kU: [kilounit, kilounits]
  IU: [I.U., I.U]
  mIU: [milli-international units]
  μIU: [uIU, µIU, mcIU]
  g: [gm, gms]
  mL: [cc]
  μL: [mcL, mcl]
  fL: [fl, femtolitre, femtolitres, femtoliter, femtoliters]
  μmol: [mcmol]
  mEq: [meq]
  mOsm: [mosm, mOsmol, milliosmole, milliosmoles]
  cmH2O: [cm H2O]
  Gy: [gray, grays]
  cGy: [centigray, centigrays]
  mGy: [milligray, milligrays]
  mCi: [millicurie, millicuries]
  μCi: [uCi, µCi, microcurie, microcuries]
  day: [d, days]
  week: [weeks]
  month: [mo, mos, months]
  year: [years]
