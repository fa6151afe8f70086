#include "model/findings.h"

#include <stdlib.h>

typedef struct finding {
    larch_diagnostic diagnostic;
    size_t file_rank, sequence;
} finding;

static const char *suggestion_in(const char *message) {
    static const char opening[] = "; did you mean `", closing[] = "`?";
    const char *start = NULL, *end = message + strlen(message);
    for (const char *at = strstr(message, opening); at; at = strstr(start, opening)) start = at + strlen(opening);
    if (!start || (size_t)(end - start) <= strlen(closing) || strcmp(end - strlen(closing), closing) != 0) return NULL;
    return larch_work_text(start, (size_t)(end - start) - strlen(closing));
}

static void add(findings *found, larch_severity severity, position at, const char *code, const char *message) {
    const char *file = at.file ? at.file : "";
    /* A subtree is compiled once for each call, and would repeat its errors. */
    char *identity = larch_work_format("%s:%u:%u:%s", file, at.line, at.column, message);
    if (larch_names_get(&found->seen, identity)) return;
    work_put(&found->seen, identity, identity);

    size_t *rank = larch_names_get(&found->files, file);
    if (!rank) {
        rank = WORK_NEW(size_t);
        *rank = found->files.count;
        work_put(&found->files, file, rank);
    }
    finding entry = {{severity, file, at.line, at.column, code, message, .suggestion = suggestion_in(message)},
                     *rank,
                     found->seen.count};
    arrput(found->list, entry);
}

void larch_error(findings *found, position at, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(found, LARCH_ERROR, at, code, larch_work_vformat(format, arguments));
    va_end(arguments);
    found->error_count++;
}

void larch_warn(findings *found, position at, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(found, LARCH_WARNING, at, code, larch_work_vformat(format, arguments));
    va_end(arguments);
}

void larch_findings_revise(findings *found, bool (*revise)(void *context, larch_diagnostic *each), void *context) {
    size_t kept = 0;
    for (size_t i = 0; i < arrlenu(found->list); i++)
        if (revise(context, &found->list[i].diagnostic)) found->list[kept++] = found->list[i];
    if (found->list) arrsetlen(found->list, kept);
}

static int by_place(const void *left, const void *right) {
    const finding *a = left, *b = right;
    if (a->file_rank != b->file_rank) return a->file_rank < b->file_rank ? -1 : 1;
    if (a->diagnostic.line != b->diagnostic.line) return a->diagnostic.line < b->diagnostic.line ? -1 : 1;
    if (a->diagnostic.column != b->diagnostic.column) return a->diagnostic.column < b->diagnostic.column ? -1 : 1;
    return a->sequence < b->sequence ? -1 : 1;
}

void larch_findings_report(findings *found, larch_report_fn *report, void *context) {
    if (!report || !found->list) return;
    qsort(found->list, arrlenu(found->list), sizeof *found->list, by_place);
    for (size_t i = 0; i < arrlenu(found->list); i++) report(context, &found->list[i].diagnostic);
}

const char *larch_excerpt(const char *text) {
    enum { LONGEST = 60 };
    size_t length = 0;
    while (text[length] && length < LONGEST) length++;
    while (length && (text[length] & 0xC0) == 0x80) length--; /* not through the middle of a character */
    char *excerpt = larch_work_format("%.*s%s", (int)length, text, text[length] ? "..." : "");
    for (char *at = excerpt; *at; at++)
        if ((unsigned char)*at < ' ') *at = ' ';
    return excerpt;
}
