- changes:
    我来到北京清华大学: 我 来到 北京 清华大学
  leaves: [北京, Oslo, '']
