name: longbench-zh
description: LongBench's Chinese QA, over jieba's words. It needs the jieba extra.
reference:
  source: THUDM/LongBench, LongBench/metrics.py
  version: 2e00731f8d0bff23dc4325161044d0ed8af94c1e
  metrics: [f1]
  language: zh
extends: longbench
without: [remove_articles]
before: [segment_chinese]
insert_after:
  remove_punctuation:
    # The original's list lacks 《 and ·, which therefore count as words.
    - regex_replace:
        id: remove_chinese_punctuation
        pattern: '[–—‘’‛“”„‟…‧、。〃》「」『』【】〔〕〖〗〘〙〚〛〜〝〞〟〰〾〿﹏！＂＃＄％＆＇（）＊＋，－／：；＜＝＞？＠［＼］＾＿｀｛｜｝～｟｠｡｢｣､]'
        engine: re
tests:
  match: [[北京。, 北京]]
  differ: [[《北京》, 北京]]
