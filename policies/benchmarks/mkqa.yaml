name: mkqa
description: MKQA, with each row under the policy of its lang.
reference:
  source: apple/ml-mkqa, mkqa_eval_util.py
  version: 651b8cc85c407270b024157aff06ee6ab8c4fc6d
  metrics: [exact_match, f1]
select:
  by: lang
  policies:
    ar: mkqa-ar
    da: mkqa-da
    de: mkqa-de
    en: mkqa-en
    es: mkqa-es
    fi: mkqa-fi
    fr: mkqa-fr
    he: mkqa-he
    hu: mkqa-hu
    it: mkqa-it
    ja: mkqa-ja
    km: mkqa-km
    ko: mkqa-ko
    ms: mkqa-ms
    nl: mkqa-nl
    no: mkqa-no
    pl: mkqa-pl
    pt: mkqa-pt
    ru: mkqa-ru
    sv: mkqa-sv
    th: mkqa-th
    tr: mkqa-tr
    vi: mkqa-vi
    zh_cn: mkqa-zh_cn
    zh_hk: mkqa-zh_hk
    zh_tw: mkqa-zh_tw
tests:
  match: [[Oslo., oslo]]
  differ: [[Oslo, Bergen]]
