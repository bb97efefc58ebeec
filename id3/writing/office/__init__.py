"""Word and PowerPoint. python-docx and python-pptx keep the files; equations and shapes are written here as XML.

Sizes are in points. No font is read or embedded: the reader's own computer sets the text.
"""
