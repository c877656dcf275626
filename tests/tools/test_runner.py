"""The test runner never lets trouble pass as success."""

import os

import pytest

from tools.testing.jobs import REPORT, Job, Verdict, read_cmocka, read_junit, run

PASSES = "echo '[ RUN      ] first'; echo '[       OK ] first';"


def cases_of(script, read=read_cmocka, limit=60):
    job = Job("sample", "release", [], ["sh", "-c", script], read)
    return run(job, dict(os.environ), limit).cases


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (PASSES, [Verdict.PASSED]),
        (PASSES + "exit 99", [Verdict.PASSED, Verdict.FAILED]),
        (PASSES + "echo '[ RUN      ] second'; kill -KILL $$", [Verdict.PASSED, Verdict.FAILED]),
        ("echo '[ RUN      ] first'; echo '[  FAILED  ] first'; exit 1", [Verdict.FAILED]),
        ("true", [Verdict.FAILED]),
    ],
    ids=["passes", "leaks", "crashes", "fails", "runs nothing"],
)
def test_a_program_that(script, expected):
    assert [case.verdict for case in cases_of(script)] == expected


def test_a_program_that_hangs_is_stopped_and_fails():
    assert cases_of("sleep 1000", limit=0.05)[-1].verdict == Verdict.FAILED


def test_a_skip_keeps_its_reason():
    [case] = cases_of(r"printf '[ RUN      ] a\nskipped: no corpus\n[  SKIPPED ] a\n'")
    assert (case.verdict, case.reason) == (Verdict.SKIPPED, "no corpus")


def test_a_junit_report_gives_each_case():
    cases = "<testcase/><testcase><error/></testcase><testcase><skipped/></testcase>"
    found = cases_of(f"echo '<testsuite>{cases}</testsuite>' >{REPORT}", read_junit)
    assert [case.verdict for case in found] == [Verdict.PASSED, Verdict.FAILED, Verdict.SKIPPED]
