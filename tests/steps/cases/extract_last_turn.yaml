- changes:
    "<|im_start|>user\nBergen?<|im_end|><|im_start|>assistant\nOslo": Oslo
    "User: Capital?\nAssistant: Oslo\nUser: Thanks": Oslo
    "Oslo<|im_start|>user\nThanks": Oslo
  leaves: ["Oslo\nUser: Thanks\nAssistant: Bergen", 'User: a person who uses', '[1] <b>Oslo</b>']
