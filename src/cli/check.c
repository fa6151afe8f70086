#include "cli/command.h"
#include "cli/reports.h"
#include "formats/json/shape.h"

enum { CATALOG, SETTINGS, INFER_NODES, FORMAT, STRICT, STATS, OPTION_COUNT };

static const char *const formats[] = {"text", "json", "sarif", "github", NULL};

static const option options[OPTION_COUNT + 1] = {
    [CATALOG] = {"--catalog", "FILE", "the game's nodes (default: the nearest larch.json above each file)"},
    [SETTINGS] = {"--settings", "FILE", "severities and budgets (default: those in the catalog)"},
    [INFER_NODES] = {"--infer-nodes", NULL, "take undeclared nodes on trust, and find subtrees in files nearby"},
    [FORMAT] = {"--format", "FORMAT", "text (default), json, sarif, or github for annotations", formats},
    [STRICT] = {"--strict", NULL, "fail on warnings too"},
    [STATS] = {"--stats", NULL, "show each brain's size, its cost a tick and whether it goes wide"},
};

static exit_status check(const arguments *given) {
    static void (*const printers[])(const survey *) = {print_text_report, print_json_report, print_sarif_report,
                                                       print_github_report};
    const char *const *values = given->values;
    int format = values[FORMAT] ? larch_word_index(formats, values[FORMAT]) : 0;
    if (format < 0) {
        usage_error(given->command, "--format is '%s'; expected text, json, sarif or github", values[FORMAT]);
        return STATUS_USAGE;
    }
    if (values[STATS] && printers[format] == print_sarif_report) {
        usage_error(given->command, "SARIF has no place for --stats; expected --format text, json or github");
        return STATUS_USAGE;
    }
    survey result = survey_files(&(survey_def){.paths = given->operands,
                                               .catalog = values[CATALOG],
                                               .settings = values[SETTINGS],
                                               .infer_nodes = values[INFER_NODES] != NULL,
                                               .stats = values[STATS] != NULL});
    printers[format](&result);
    return result.errors || (values[STRICT] && result.warnings) ? STATUS_FAILED : STATUS_DONE;
}

const command check_command = {
    .name = "check",
    .operand = "PATH",
    .takes_many = true,
    .summary = "find the errors and likely mistakes in tree files",
    .details = "Compiles every tree in the files, and in the folders and their subfolders, as the\n"
               "game would. A file may be of any editor, and may be a project, a palette or a\n"
               "catalog. It needs no main tree.\n\n"
               "To silence a warning on one node, put `larch-ignore: CODE` in its description.\n"
               "The exit status is 1 if there are errors, or with --strict warnings.",
    .options = options,
    .run = check,
};
