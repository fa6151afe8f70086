#include "cli/command.h"
#include "cli/console.h"
#include "cli/survey.h"
#include "formats/json/quote.h"

enum { CATALOG, INFER_NODES, FORMAT, OPTION_COUNT };

static const option options[OPTION_COUNT + 1] = {
    [CATALOG] = {"--catalog", "FILE", "the game's nodes (default: the nearest larch.json above each file)"},
    [INFER_NODES] = {"--infer-nodes", NULL, "take undeclared nodes on trust, and find subtrees in files nearby"},
    [FORMAT] = {"--format", "text|json", "messages to read (default), or one JSON object"},
};

static const char *counted(uint32_t count, const char *noun) {
    return larch_work_format("%u %s%s", count, noun, count == 1 ? "" : "s");
}

static void print_as_text(const survey *result) {
    for (size_t i = 0; i < arrlenu(result->diagnostics); i++) print_diagnostic(NULL, &result->diagnostics[i]);
    printf("%s, %s in %s", counted(result->errors, "error"), counted(result->warnings, "warning"),
           counted(result->files, "file"));
    if (result->foreign_files) printf("; %s passed over", counted(result->foreign_files, "other file"));
    printf("\n");
}

static void print_as_json(const survey *result) {
    char *text = NULL;
    text_append(&text, "{\"diagnostics\": [");
    for (size_t i = 0; i < arrlenu(result->diagnostics); i++) {
        const larch_diagnostic *each = &result->diagnostics[i];
        text_append(&text, i ? ",\n  {\"file\": " : "\n  {\"file\": ");
        larch_append_quoted(&text, each->file);
        text_append(&text, larch_work_format(", \"line\": %u, \"column\": %u, \"severity\": \"%s\", \"code\": \"%s\"",
                                             each->line, each->column,
                                             each->severity == LARCH_WARNING ? "warning" : "error", each->code));
        text_append(&text, ", \"message\": ");
        larch_append_quoted(&text, each->message);
        text_append(&text, "}");
    }
    printf("%s%s]}\n", text_finish(&text), result->diagnostics ? "\n" : "");
}

static exit_status check(const arguments *given) {
    bool as_json = false;
    if (!read_json_option(given, FORMAT, "json", &as_json)) return STATUS_USAGE;
    survey result =
        survey_files(&(survey_def){given->operands, given->values[CATALOG], given->values[INFER_NODES] != NULL});
    (as_json ? print_as_json : print_as_text)(&result);
    return result.errors ? STATUS_FAILED : STATUS_DONE;
}

const command check_command = {
    .name = "check",
    .operand = "PATH",
    .takes_many = true,
    .summary = "find the errors in tree files",
    .details = "Compiles every tree in the files, and in the folders and their subfolders, as the\n"
               "game would. A file may be of any editor, and may be a project, a palette or a\n"
               "catalog. It needs no main tree.\n\n"
               "The exit status is 1 if there are errors; warnings do not count.",
    .options = options,
    .run = check,
};
