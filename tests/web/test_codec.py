import os
import subprocess


def test_the_page_decodes_what_the_library_encodes(node):
    vectors = subprocess.check_output([os.environ["DIORAMA_VECTORS"]])
    checked = subprocess.check_output(node("vectors.ts"), input=vectors)
    assert int(checked) == vectors.count(b"\n") // 2 > 0
