/* Building JSON text. cJSON's printer loses digits and follows the locale, so text is put together here. */
#ifndef LARCH_FORMATS_JSON_QUOTE_H
#define LARCH_FORMATS_JSON_QUOTE_H

#include "model/work.h"

/* A buffer is an stb_ds array of characters; null is an empty one. */
static inline void text_append_bytes(char **buffer, const char *bytes, size_t size) {
    if (size) memcpy(arraddnptr(*buffer, size), bytes, size);
}

static inline void text_append(char **buffer, const char *text) {
    text_append_bytes(buffer, text, strlen(text));
}

/* Empties the buffer into a terminated string. */
static inline char *text_finish(char **buffer) {
    char *text = larch_work_text(*buffer, arrlenu(*buffer));
    arrfree(*buffer);
    return text;
}

/* Appends `text` as a JSON string with no control character in it. A byte that is not UTF-8 becomes U+FFFD. */
void larch_append_quoted(char **buffer, const char *text);

/* The length in bytes of the first character, or 0 if that is a control character or is not UTF-8. */
size_t larch_printable_length(const char *text);

#endif
