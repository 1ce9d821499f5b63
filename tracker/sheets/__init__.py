"""Reading and writing CSV and XLSX, and decoding text, in plain Python."""
