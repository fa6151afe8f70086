#include "formats/json/quote.h"

size_t larch_printable_length(const char *text) {
    static const uint32_t least[] = {0, 0, 0xA0, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) return bytes[0] >= ' ' && bytes[0] != 0x7F;
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) return 0;
    size_t length = 2 + (size_t)(bytes[0] >= 0xE0) + (size_t)(bytes[0] >= 0xF0);
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    return code >= least[length] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? length : 0;
}

/* Returns how many bytes the escape stands for. */
static size_t append_escape(char **buffer, const unsigned char *bytes) {
    static const char plain[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    const char *known = strchr(plain, bytes[0]);
    if (known) {
        text_append_bytes(buffer, (char[]){'\\', letters[known - plain]}, 2);
        return 1;
    }
    bool two_byte_control = bytes[0] == 0xC2 && (bytes[1] & 0xE0) == 0x80;
    unsigned code = bytes[two_byte_control];
    text_append(buffer, larch_work_format("\\u%04x", code < 0x80 || two_byte_control ? code : 0xFFFDU));
    return two_byte_control ? 2 : 1;
}

void larch_append_quoted(char **buffer, const char *text) {
    text_append(buffer, "\"");
    while (*text) {
        size_t length = *text == '"' || *text == '\\' ? 0 : larch_printable_length(text);
        text_append_bytes(buffer, text, length);
        text += length ? length : append_escape(buffer, (const unsigned char *)text);
    }
    text_append(buffer, "\"");
}
