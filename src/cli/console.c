#include "cli/console.h"

#include <stdlib.h>

#include "cli/codes.h"
#include "formats/json/quote.h"

char *make_printable(const char *text, bool keep_line_ends) {
    char *shown = NULL;
    while (*text) {
        size_t length = keep_line_ends && *text == '\n' ? 1 : larch_printable_length(text);
        if (length)
            text_append_bytes(&shown, text, length);
        else
            text_append(&shown, larch_work_format("\\x%02X", (unsigned char)*text));
        text += length ? length : 1;
    }
    return text_finish(&shown);
}

static void print_escaped(FILE *stream, const char *text, bool keep_line_ends) {
    if (stream != stdout) (void)fflush(stdout); /* keeps the order when both go to one log */
    (void)fputs(make_printable(text, keep_line_ends), stream);
    if (!keep_line_ends) (void)fputc('\n', stream);
}

void print_line(FILE *stream, const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_escaped(stream, larch_work_vformat(format, values), false);
    va_end(values);
}

void print_lines(FILE *stream, const char *text) {
    print_escaped(stream, text, true);
}

const char *format_place(const char *file, uint32_t line, uint32_t column) {
    if (!file || !*file) return "larch";
    if (!line) return file;
    return column ? larch_work_format("%s:%u:%u", file, line, column) : larch_work_format("%s:%u", file, line);
}

const char *format_diagnostic(const larch_diagnostic *diagnostic) {
    return larch_work_format("%s: %s: %s [%s]", format_place(diagnostic->file, diagnostic->line, diagnostic->column),
                             severity_word(diagnostic->severity), diagnostic->message, diagnostic->code);
}

void print_diagnostic(void *context, const larch_diagnostic *diagnostic) {
    (void)context;
    print_line(stderr, "%s", format_diagnostic(diagnostic));
}

void write_to_stream(void *stream, const char *text, size_t size) {
    (void)fwrite(text, 1, size, stream);
}

static void close_memory_stream(void *resource) {
    memory_stream *gathered = resource;
    if (gathered->stream) (void)fclose(gathered->stream);
    free(gathered->text);
}

memory_stream *open_memory_stream(void) {
    memory_stream *gathered = WORK_NEW(memory_stream);
    larch_work_defer(close_memory_stream, gathered);
    if (!(gathered->stream = open_memstream(&gathered->text, &gathered->size))) larch_work_out_of_memory();
    return gathered;
}

larch_bytes finish_memory_stream(memory_stream *gathered) {
    if (fflush(gathered->stream) != 0 || ferror(gathered->stream)) larch_work_out_of_memory();
    return (larch_bytes){gathered->text, gathered->size};
}
