testing_sources = files(
  'compare.c',
  'coverage.c',
  'coverage_report.c',
  'discovery.c',
  'json_edit.c',
  'junit.c',
  'test.c',
  'test_case.c',
)
