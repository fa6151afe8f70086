"""Prints the C blocks of a Markdown page as one file."""
import re
import sys
from pathlib import Path

print("\n".join(re.findall(r"^```c\n(.*?)^```$", Path(sys.argv[1]).read_text("utf-8"), re.M | re.S)))
