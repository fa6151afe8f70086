#include "cli/codes.h"

extern const char *const code_lines[]; /* of codes.txt, ending with null */

static const char *const severity_words[] = {
    [LARCH_ERROR] = "error", [LARCH_WARNING] = "warning", [LARCH_FAULT] = "fault"};

const char *severity_word(larch_severity severity) {
    return severity_words[severity];
}

/* What follows the prefix, or null. */
static const char *after(const char *prefix, const char *line) {
    return strncmp(line, prefix, strlen(prefix)) == 0 ? line + strlen(prefix) : NULL;
}

/* `heading` is "code severity: summary". */
static code_entry begin_entry(const char *heading, const char *group) {
    size_t length = strcspn(heading, " ");
    code_entry entry = {.code = larch_work_text(heading, length), .group = group, .summary = ""};
    entry.meaning = entry.example = entry.fix = "";
    for (size_t i = 0; i < COUNT_OF(severity_words); i++) {
        const char *summary = after(larch_work_format(" %s: ", severity_words[i]), heading + length);
        if (!summary) continue;
        entry.severity = (larch_severity)i;
        entry.summary = summary;
    }
    return entry;
}

static void add_line(code_entry *entry, const char *line) {
    const char **part = &entry->meaning;
    if (*entry->fix || after("Fix: ", line))
        part = &entry->fix;
    else if (after("- ", line) || after("+ ", line) || after("  ", line))
        part = &entry->example;
    *part = larch_work_format("%s%s\n", *part, line);
}

const code_entry *list_codes(void) {
    code_entry *codes = NULL;
    const char *group = "";
    for (const char *const *line = code_lines; *line; line++) {
        if (after("# ", *line))
            group = after("# ", *line);
        else if (after("## ", *line))
            arrput(codes, begin_entry(after("## ", *line), group));
        else if (codes && **line)
            add_line(&arrlast(codes), *line);
    }
    arrput(codes, (code_entry){0});
    return codes;
}

const code_entry *find_code(const code_entry *codes, const char *code) {
    for (; codes->code; codes++)
        if (strcmp(codes->code, code) == 0) return codes;
    return NULL;
}
