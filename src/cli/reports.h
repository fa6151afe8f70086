/* A survey in each format of `larch check`. docs/checking.md describes them. */
#ifndef LARCH_CLI_REPORTS_H
#define LARCH_CLI_REPORTS_H

#include "cli/survey.h"

void print_text_report(const survey *result);
void print_json_report(const survey *result);
void print_github_report(const survey *result);
void print_sarif_report(const survey *result);

#endif
