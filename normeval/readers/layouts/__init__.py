"""Who wrote a file, and so where its fields are.

A layout is a `Tool` under `@register_tool`, in the module of its family. Every module here is
imported when a file is opened, so there is no list to add it to.
"""
