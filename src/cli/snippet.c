#include "cli/snippet.h"

#include "cli/project.h"
#include "formats/json/quote.h"

#include <locale.h>
#include <wchar.h>

enum { MOST_BEFORE = 70, MOST_SHOWN = 110 }; /* characters */

typedef struct quoted_file {
    const source *content; /* null if it cannot be read */
} quoted_file;

static const source *open_once(name_table *files, const char *path) {
    quoted_file *known = larch_names_get(files, path);
    if (known) return known->content;
    work_put(files, path, known = WORK_NEW(quoted_file));
    return known->content = open_file(WORK_NEW(findings), path);
}

/* A search, so that a file of one long line costs no more than another. */
static size_t offset_of(const source *file, uint32_t line, uint32_t column) {
    size_t low = 0;
    for (size_t high = file->size; low < high;) {
        size_t middle = low + (high - low) / 2;
        position at = larch_source_position(file, middle);
        if (at.line < line || (at.line == line && at.column < column))
            low = middle + 1;
        else
            high = middle;
    }
    while ((file->text[low] & 0xC0) == 0x80) low++;
    return low;
}

static const char *step_back(const char *at) {
    for (at--; (*at & 0xC0) == 0x80; at--) continue;
    return at;
}

/* The C library knows the widths, but only in a UTF-8 locale, which the user need not have chosen. Without one, each
 * character counts as one cell. */
static size_t count_cells(const char *text, size_t size) {
    size_t ascii = 0, cells = 0;
    while (ascii < size && !(text[ascii] & 0x80)) ascii++;
    if (ascii == size) return size;
    locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!unicode) unicode = newlocale(LC_CTYPE_MASK, "en_US.UTF-8", (locale_t)0);
    locale_t before = uselocale(unicode);
    for (size_t at = 0, length; at < size; at += length) {
        wchar_t character = 0;
        length = larch_printable_length(text + at);
        int width = mbrtowc(&character, text + at, length, &(mbstate_t){0}) == length ? wcwidth(character) : 1;
        cells += width < 0 ? 1 : (size_t)width;
    }
    uselocale(before);
    if (unicode) freelocale(unicode);
    return cells;
}

/* Appends one character, and returns the next. A tab is a space, so that no tab stop moves the caret. */
static const char *show_character(char **shown, const char *at) {
    size_t length = larch_printable_length(at);
    if (length)
        text_append_bytes(shown, at, length);
    else
        text_append(shown, *at == '\t' ? " " : "?");
    for (at++; (*at & 0xC0) == 0x80; at++) continue;
    return at;
}

snippet cut_snippet(name_table *files, const larch_diagnostic *diagnostic) {
    const source *file = diagnostic->line ? open_once(files, diagnostic->file) : NULL;
    if (!file || !file->size) return (snippet){0};
    const char *place = file->text + offset_of(file, diagnostic->line, diagnostic->column), *at = place;
    char *shown = NULL;
    for (int count = 0; count < MOST_BEFORE && at > file->text && at[-1] != '\n'; count++) at = step_back(at);
    if (at > file->text && at[-1] != '\n') text_append(&shown, "...");
    while (at < place && (*at == ' ' || *at == '\t')) at++;

    int count = 0;
    for (; at < place; count++) at = show_character(&shown, at);
    size_t before = arrlenu(shown);
    for (; count < MOST_SHOWN && *at && *at != '\n'; count++) at = show_character(&shown, at);
    if (*at && *at != '\n') text_append(&shown, "...");
    const char *text = text_finish(&shown);
    return (snippet){text, count_cells(text, before)};
}
