#include "support/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns where the new bytes go. */
static char *lengthen(buffer *target, size_t more) {
    target->size += more;
    if (target->size >= target->capacity) {
        target->capacity = target->size * 2 + 1;
        char *grown = realloc(target->bytes, target->capacity);
        if (!grown) abort();
        target->bytes = grown;
    }
    target->bytes[target->size] = 0;
    return target->bytes + target->size - more;
}

void append_to_buffer(void *target, const char *bytes, size_t size) {
    char *room = lengthen(target, size);
    if (size) memcpy(room, bytes, size);
}

void print_to_buffer(buffer *target, const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    (void)vsnprintf(lengthen(target, size), size + 1, format, again);
    va_end(again);
    va_end(arguments);
}

buffer read_whole_file(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        abort();
    }
    buffer whole = {0};
    char piece[4096];
    do append_to_buffer(&whole, piece, fread(piece, 1, sizeof piece, file));
    while (!feof(file) && !ferror(file));
    (void)fclose(file);
    return whole;
}
