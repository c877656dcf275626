from manual import ROOT

from tools import reference


def test_the_reference_follows_the_headers():
    assert reference.PAGE.read_text() == reference.emit(), "run `./dev generate`"


def test_the_reference_has_every_exported_function():
    page = reference.PAGE.read_text()
    exports = (ROOT / "packaging/exports.txt").read_text().split()
    assert [name for name in exports if f"{name}(" not in page] == []


def test_every_call_says_what_it_does():
    headers = (path.read_text() for path in reference.HEADERS.glob("*.h"))
    entries = [entry for text in headers for entry in reference.entries(text)]
    calls = [entry for entry in entries if entry.code and entry.code[0].startswith("DIO_")]
    assert len(calls) > 100
    assert [entry.code[0] for entry in calls if not entry.comment] == []
