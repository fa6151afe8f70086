#include "base/number.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/saving.h"
#include "cli/testing/coverage_report.h"
#include "cli/testing/junit.h"
#include "formats/json/syntax.h"

enum { BRAIN, CATALOG, UPDATE, JUNIT, COVERAGE, LCOV, MIN_COVERAGE, MIN_OUTCOMES, OPTION_COUNT };

static const option options[OPTION_COUNT + 1] = {
    [BRAIN] = {"--brain", "FILE", "the tree for scenarios that name none"},
    [CATALOG] = {"--catalog", "FILE", "the game's nodes (default: the nearest larch.json above each tree)"},
    [UPDATE] = {"--update", NULL, "record what happens now as what the scenarios expect"},
    [JUNIT] = {"--junit", "FILE", "write the results as JUnit XML"},
    [COVERAGE] = {"--coverage", NULL, "list the nodes and outcomes that no scenario reached"},
    [LCOV] = {"--lcov", "FILE", "write the coverage as an LCOV tracefile"},
    [MIN_COVERAGE] = {"--min-coverage", "N", "fail unless N percent of the nodes were ticked"},
    [MIN_OUTCOMES] = {"--min-outcomes", "N", "fail unless N percent of their possible results were seen"},
};

static bool read_percent_option(const arguments *given, int index, double *result) {
    const char *text = given->values[index];
    if (!text) return true;
    size_t length = larch_json_number_length(text);
    if (length) larch_scan_number(text, result);
    bool is_number = length && (!text[length] || strcmp(text + length, "%") == 0);
    return (is_number && *result >= 0 && *result <= 100) ||
           usage_error(given->command, "%s is '%s'; expected a percentage from 0 to 100", options[index].name, text);
}

static void print_result(const test_result *result) {
    static const char *const words[VERDICT_COUNT] = {"ok", "updated", "FAILED", "ERROR"};
    print_line(stdout, "%-7s %s", words[result->verdict], result->name);
    print_lines(stdout, result->report);
    if (result->verdict == VERDICT_FAILED) putchar('\n');
}

/* Returns whether none failed. */
static bool print_totals(const test_result *results) {
    size_t counts[VERDICT_COUNT] = {0};
    for (size_t i = 0; i < arrlenu(results); i++) counts[results[i].verdict]++;
    size_t failed = counts[VERDICT_FAILED] + counts[VERDICT_ERROR];
    printf("%zu passed, %zu failed", counts[VERDICT_PASSED], failed);
    if (counts[VERDICT_UPDATED]) printf(", %zu updated", counts[VERDICT_UPDATED]);
    putchar('\n');
    return !failed;
}

/* A minimum counts as a test, so that a CI server's page shows why the run failed. */
static void test_minimum(test_result **results, const arguments *given, int index, double percent, share covered) {
    if (!given->values[index]) return;
    test_result result = {larch_work_format("%s %s", options[index].name, given->values[index]), .report = "",
                          .messages = ""};
    if (covered.whole ? (double)covered.part * 100 < percent * (double)covered.whole : percent > 0) {
        result.verdict = VERDICT_FAILED;
        result.report = larch_work_format("the scenarios cover only %s; --coverage lists the rest\n",
                                          describe_share(covered, index == MIN_COVERAGE ? "nodes" : "outcomes"));
    }
    print_result(&result);
    arrput(*results, result);
}

static exit_status test(const arguments *given) {
    const char *const *values = given->values;
    double least_nodes = 0, least_outcomes = 0;
    if (!read_percent_option(given, MIN_COVERAGE, &least_nodes) ||
        !read_percent_option(given, MIN_OUTCOMES, &least_outcomes))
        return STATUS_USAGE;

    test_settings settings = {values[CATALOG], values[BRAIN], values[UPDATE] != NULL, create_coverage()};
    test_files files = find_tests(given->operands);
    test_result *results = NULL;
    for (size_t i = 0; i < arrlenu(files.scenarios); i++) {
        test_result result = run_test(&settings, &files.scenarios[i]);
        print_result(&result);
        arrput(results, result);
    }

    for (size_t i = 0; i < arrlenu(files.trees); i++) count_untested_file(&settings, files.trees[i]);
    covered_node **covered = nodes_by_file(settings.covered);
    coverage_totals totals = {0};
    for (size_t i = 0; i < arrlenu(covered); i++) count_coverage(&totals, covered[i]);
    test_minimum(&results, given, MIN_COVERAGE, least_nodes, totals.nodes);
    test_minimum(&results, given, MIN_OUTCOMES, least_outcomes, totals.outcomes);
    if (values[COVERAGE]) print_coverage(covered);
    if (covered) print_line(stdout, "coverage: %s", describe_totals(totals));

    bool passed = print_totals(results);
    if (values[JUNIT]) passed &= save_or_print(values[JUNIT], results_to_junit(results));
    if (values[LCOV]) passed &= save_or_print(values[LCOV], coverage_to_lcov(covered));
    return passed ? STATUS_DONE : STATUS_FAILED;
}

const command test_command = {
    .name = "test",
    .operand = "PATH",
    .takes_many = true,
    .summary = "run scenarios against their expectations",
    .details = "Runs the scenario files, and those in the folders and their subfolders, with stubs\n"
               "in place of the game. For each that fails, it shows the first tick that differs.\n\n"
               "  {\"brain\": \"guard.xml\",\n"
               "   \"stubs\": {\"SeesEnemy\": \"F\", \"Patrol\": \"R\"},\n"
               "   \"ticks\": [{\"status\": \"RUNNING\", \"calls\": [\"SeesEnemy:F\", \"Patrol:R\"]}]}\n\n"
               "With no \"brain\", guard.flees.json is for the guard.json or guard.xml beside it.\n"
               "The exit status is 1 if a test fails, a file has errors, a scenario expects\n"
               "nothing or a PATH has no scenario. See testing.md.",
    .options = options,
    .run = test,
};
