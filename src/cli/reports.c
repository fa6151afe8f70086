#include "cli/reports.h"

#include "cli/codes.h"
#include "cli/console.h"
#include "cli/project.h"
#include "cli/snippet.h"
#include "formats/output/json_text.h"

static const char *counted(uint32_t count, const char *noun) {
    return larch_work_format("%u %s%s", count, noun, count == 1 ? "" : "s");
}

static void print_totals(const survey *result) {
    printf("%s, %s in %s", counted(result->errors, "error"), counted(result->warnings, "warning"),
           counted(result->files, "file"));
    if (result->foreign_files) printf("; %s passed over", counted(result->foreign_files, "other file"));
    printf("\n");
}

static const char *describe_size(const larch_tree_stats *stats) {
    return larch_work_format("%s, %s a unit", counted(stats->nodes, "node"), counted(stats->bytes_per_unit, "byte"));
}

static const char *describe_cost(const larch_tree_stats *stats) {
    static const char *const caveats[] = {
        [LARCH_REPEATS_NEVER] = "",
        [LARCH_REPEATS_BY_DATA] = " if each loop goes round once; more with the length of a list or a count",
        [LARCH_REPEATS_TO_BUDGET] = " if each loop goes round once; more up to the step budget"};
    return larch_work_format("at most %s a tick%s", counted(stats->operations, "operation"), caveats[stats->repeats]);
}

static const char *describe_path(const larch_tree_stats *stats) {
    return stats->ordered_by ? larch_work_format("ordered, because of %s", stats->ordered_by) : "goes wide";
}

/* ---- Text ---- */

static void print_context(name_table *files, const larch_diagnostic *diagnostic) {
    if (diagnostic->node_path) print_line(stderr, "  in %s", diagnostic->node_path);
    snippet line = cut_snippet(files, diagnostic);
    if (!line.text) return;
    const char *number = larch_work_format("%6u", diagnostic->line);
    print_line(stderr, "%s | %s", number, line.text);
    if (diagnostic->column) print_line(stderr, "%*s | %*s^", (int)strlen(number), "", (int)line.caret, "");
}

void print_text_report(const survey *result) {
    name_table files = {0};
    for (size_t i = 0; i < arrlenu(result->diagnostics); i++) {
        print_diagnostic(NULL, &result->diagnostics[i]);
        print_context(&files, &result->diagnostics[i]);
    }
    for (size_t i = 0; i < arrlenu(result->stats); i++) {
        const larch_tree_stats *each = &result->stats[i];
        print_line(stdout, "%s: %s: %s", each->file, each->tree, describe_size(each));
        print_line(stdout, "  %s", describe_cost(each));
        print_line(stdout, "  %s", describe_path(each));
    }
    print_totals(result);
}

/* ---- JSON ---- */

static void open_entry(json_text *out, const char *file, uint32_t line, uint32_t column) {
    larch_open_object(out, NULL);
    larch_keep_on_line(out);
    larch_put_string(out, "file", file);
    larch_put_number(out, "line", line);
    larch_put_number(out, "column", column);
}

static void put_diagnostic(json_text *out, name_table *files, const larch_diagnostic *each) {
    open_entry(out, each->file, each->line, each->column);
    larch_put_string(out, "severity", severity_word(each->severity));
    larch_put_string(out, "code", each->code);
    larch_put_string(out, "message", each->message);
    larch_put_string(out, "node_path", each->node_path);
    larch_put_string(out, "node_title", each->node_title);
    larch_put_string(out, "suggestion", each->suggestion);
    larch_put_string(out, "source", cut_snippet(files, each).text);
    larch_close_json(out);
}

static void put_stats(json_text *out, const larch_tree_stats *each) {
    static const char *const repeats[] = {
        [LARCH_REPEATS_NEVER] = "never", [LARCH_REPEATS_BY_DATA] = "data", [LARCH_REPEATS_TO_BUDGET] = "step-budget"};
    open_entry(out, each->file, each->line, each->column);
    larch_put_string(out, "tree", each->tree);
    larch_put_number(out, "nodes", each->nodes);
    larch_put_number(out, "bytes_per_unit", each->bytes_per_unit);
    larch_put_number(out, "operations", each->operations);
    larch_put_string(out, "repeats", repeats[each->repeats]);
    larch_put_bool(out, "wide", !each->ordered_by);
    larch_put_string(out, "ordered_by", each->ordered_by);
    larch_close_json(out);
}

void print_json_report(const survey *result) {
    json_text out = {0};
    name_table files = {0};
    larch_open_object(&out, NULL);
    larch_open_array(&out, "diagnostics");
    for (size_t i = 0; i < arrlenu(result->diagnostics); i++) put_diagnostic(&out, &files, &result->diagnostics[i]);
    larch_close_json(&out);
    if (result->has_stats) {
        larch_open_array(&out, "stats");
        for (size_t i = 0; i < arrlenu(result->stats); i++) put_stats(&out, &result->stats[i]);
        larch_close_json(&out);
    }
    larch_close_json(&out);
    (void)fputs(larch_finish_json(&out), stdout);
}

/* ---- GitHub's workflow commands ---- */

static const char *percent_escaped(const char *text, const char *special) {
    char *escaped = NULL;
    for (; *text; text++) {
        if (strchr(special, *text))
            text_append(&escaped, larch_work_format("%%%02X", (unsigned)*text));
        else
            arrput(escaped, *text);
    }
    return text_finish(&escaped);
}

static void annotate(const char *level, position at, const char *title, const char *message) {
    static const char in_message[] = "%\r\n", in_property[] = "%\r\n:,";
    const char *file = percent_escaped(path_from_here(at.file), in_property);
    print_line(stdout, "::%s %s%s%stitle=%s::%s", level, *file ? larch_work_format("file=%s,", file) : "",
               at.line ? larch_work_format("line=%u,", at.line) : "",
               at.column ? larch_work_format("col=%u,", at.column) : "", percent_escaped(title, in_property),
               percent_escaped(message, in_message));
}

void print_github_report(const survey *result) {
    for (size_t i = 0; i < arrlenu(result->diagnostics); i++) {
        const larch_diagnostic *each = &result->diagnostics[i];
        annotate(severity_word(each->severity), (position){each->file, each->line, each->column}, each->code,
                 each->node_path ? larch_work_format("%s\nin %s", each->message, each->node_path) : each->message);
    }
    for (size_t i = 0; i < arrlenu(result->stats); i++) {
        const larch_tree_stats *each = &result->stats[i];
        annotate("notice", (position){each->file, each->line, each->column}, each->tree,
                 larch_work_format("%s\n%s\n%s", describe_size(each), describe_cost(each), describe_path(each)));
    }
    print_totals(result);
}
