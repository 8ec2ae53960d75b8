# Is given the output of "go test -v" twice, and leaves out what the tests that did not fail printed.
NR == FNR { if ($1 == "---" && $2 != "FAIL:") fine[$3] = 1; else if ($1 == "---") failed[$3] = 1; next }
$1 == "===" { running = $3; next }
$1 == "---" { if ($2 == "FAIL:") print; next }
/^[^ \t]/ || !fine[running] || failed[running]
