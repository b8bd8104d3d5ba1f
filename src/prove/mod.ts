// Runs checks (`io/`), and reads what they report (`test_reports/`, `line_coverage/`).
//
// - A *runner* is a program that runs tests, and its *test report* lists how each of them ended.
// - A *run* is one job carried out. It becomes one claim.
// - To *observe* a test (`observing/`) is to run it alone and see which files it opens.
