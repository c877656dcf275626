#!/bin/sh
# Runs the test programs whose names match a regular expression, or all of them.
cd "$(dirname "$0")" || exit
mkdir -p logs
passed=0
failed=0
for name in $(bin/all_tests | grep -E -- "${1:-.}"); do
    if DIORAMA_TEST=$name timeout 300 bin/all_tests >"logs/$name.txt" 2>&1 </dev/null; then
        passed=$((passed + 1))
        echo "ok   $name"
    else
        failed=$((failed + 1))
        echo "FAIL $name: see logs/$name.txt"
    fi
    sed -n 's/^skipped: /       skipped: /p' "logs/$name.txt" | sort -u
done
echo "$passed programs passed, $failed failed"
[ "$passed" -gt 0 ] && [ "$failed" -eq 0 ]
