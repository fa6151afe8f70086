/* A survey as a SARIF 2.1.0 log. */
#include "cli/codes.h"
#include "cli/project.h"
#include "cli/reports.h"
#include "formats/output/json_text.h"

#include <stdio.h>

static const char *uri_of(const char *file) {
    static const char plain[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
    const char *path = path_from_here(file);
    char *uri = NULL;
    if (*path == '/') text_append(&uri, "file://");
    for (; *path; path++) {
        if (strchr(plain, *path))
            arrput(uri, *path);
        else
            text_append(&uri, larch_work_format("%%%02X", (unsigned char)*path));
    }
    return text_finish(&uri);
}

/* In a message, `{0}` would be a placeholder and `[text](target)` a link. */
static void put_message(json_text *out, const char *name, const char *text) {
    bool looks_linked = strstr(text, "](") != NULL;
    char *escaped = NULL;
    for (; *text; text++) {
        if (*text == '{' || *text == '}') arrput(escaped, *text);
        if (looks_linked && strchr("[]\\", *text)) arrput(escaped, '\\');
        arrput(escaped, *text);
    }
    larch_open_object(out, name);
    larch_keep_on_line(out);
    larch_put_string(out, "text", text_finish(&escaped));
    larch_close_json(out);
}

/* An object of one member. */
static void put_wrapped(json_text *out, const char *name, const char *member, const char *text) {
    larch_open_object(out, name);
    larch_keep_on_line(out);
    larch_put_string(out, member, text);
    larch_close_json(out);
}

static const char *level_of(larch_severity severity) {
    return severity == LARCH_WARNING ? "warning" : "error";
}

static void put_rule(json_text *out, const char *code, const code_entry *entry) {
    larch_open_object(out, NULL);
    larch_put_string(out, "id", code);
    if (entry) {
        put_message(out, "shortDescription", entry->summary);
        if (*entry->meaning) put_message(out, "fullDescription", entry->meaning);
        if (*entry->fix) put_message(out, "help", entry->fix);
        put_wrapped(out, "defaultConfiguration", "level", level_of(entry->severity));
    }
    larch_close_json(out);
}

/* It has a rule for each code that occurs. */
static void put_tool(json_text *out, const survey *result) {
    const code_entry *codes = list_codes();
    name_table listed = {0};
    larch_open_object(out, "tool");
    larch_open_object(out, "driver");
    larch_put_string(out, "name", "Larch");
    larch_put_string(out, "version", LARCH_VERSION);
    larch_open_array(out, "rules");
    for (size_t i = 0; i < arrlenu(result->diagnostics); i++) {
        const char *code = result->diagnostics[i].code;
        if (larch_names_get(&listed, code)) continue;
        work_put(&listed, code, &listed);
        put_rule(out, code, find_code(codes, code));
    }
    larch_close_json(out);
    larch_close_json(out);
    larch_close_json(out);
}

static void put_location(json_text *out, const larch_diagnostic *each) {
    larch_open_object(out, NULL);
    larch_keep_on_line(out);
    larch_open_object(out, "physicalLocation");
    put_wrapped(out, "artifactLocation", "uri", uri_of(each->file));
    if (each->line) {
        larch_open_object(out, "region");
        larch_put_number(out, "startLine", each->line);
        if (each->column) larch_put_number(out, "startColumn", each->column);
        larch_close_json(out);
    }
    larch_close_json(out);
    if (each->node_path) {
        larch_open_array(out, "logicalLocations");
        larch_open_object(out, NULL);
        larch_put_string(out, "name", each->node_title);
        larch_put_string(out, "fullyQualifiedName", each->node_path);
        larch_close_json(out);
        larch_close_json(out);
    }
    larch_close_json(out);
}

static void put_result(json_text *out, const larch_diagnostic *each) {
    larch_open_object(out, NULL);
    larch_put_string(out, "ruleId", each->code);
    larch_put_string(out, "level", level_of(each->severity));
    put_message(out, "message", each->message);
    larch_open_array(out, "locations");
    if (*each->file) put_location(out, each);
    larch_close_json(out);
    if (each->suggestion) put_wrapped(out, "properties", "suggestion", each->suggestion);
    larch_close_json(out);
}

void print_sarif_report(const survey *result) {
    json_text out = {0};
    larch_open_object(&out, NULL);
    larch_put_string(&out, "$schema",
                     "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
    larch_put_string(&out, "version", "2.1.0");
    larch_open_array(&out, "runs");
    larch_open_object(&out, NULL);
    put_tool(&out, result);
    larch_put_string(&out, "columnKind", "unicodeCodePoints");
    larch_open_array(&out, "results");
    for (size_t i = 0; i < arrlenu(result->diagnostics); i++) put_result(&out, &result->diagnostics[i]);
    larch_close_json(&out);
    larch_close_json(&out);
    larch_close_json(&out);
    larch_close_json(&out);
    (void)fputs(larch_finish_json(&out), stdout);
}
