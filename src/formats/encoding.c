#include "formats/encoding.h"

#include "model/work.h"

#include <errno.h>
#include <iconv.h>

static const struct byte_order_mark {
    const char *bytes;
    size_t size;
    const char *encoding;
} marks[] = {
    {"\xFF\xFE\0\0", 4, "UTF-32LE"}, /* before UTF-16LE, whose mark it begins with */
    {"\0\0\xFE\xFF", 4, "UTF-32BE"}, {"\xFF\xFE", 2, "UTF-16LE"},
    {"\xFE\xFF", 2, "UTF-16BE"},     {"\xEF\xBB\xBF", 3, NULL},
};

/* ---- UTF-8 ---- */

/* The length of the start that is ASCII without NUL. */
static size_t count_ascii(const char *text, size_t size) {
    const uint64_t ones = UINT64_MAX / 0xFF;
    size_t at = 0;
    for (uint64_t word; size - at >= sizeof word; at += sizeof word) {
        memcpy(&word, text + at, sizeof word);
        if ((word | (word - ones)) & (ones << 7)) break;
    }
    while (at < size && text[at] && !(text[at] & 0x80)) at++;
    return at;
}

/* The length of the character beyond ASCII at `text`, or 0 if it is not well-formed. */
static size_t measure_character(const unsigned char *text, size_t size) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t length = *text >= 0xF0 ? 4 : *text >= 0xE0 ? 3 : 2;
    if (*text < 0xC0 || *text > 0xF4 || length > size) return 0;
    uint32_t code = *text & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3FU);
    }
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= smallest[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

static decoded check_utf8(const char *text, size_t size) {
    size_t at = 0, length = 0;
    do {
        at += length;
        at += count_ascii(text + at, size - at);
        if (at == size) return (decoded){text, size};
        length = measure_character((const unsigned char *)text + at, size - at);
    } while (length);
    const char *error =
        text[at] ? larch_work_format("the byte 0x%02X is not valid UTF-8; save the file as UTF-8", text[at] & 0xFF)
                 : "found a NUL byte; expected text in UTF-8, or in UTF-16 with a byte order mark";
    return (decoded){text, size, .error = error, .problem_at = at};
}

/* ---- Other encodings ---- */

static decoded convert(const char *bytes, size_t size, const char *encoding) {
    enum { MOST_GROWTH = 4 };
    if (size > SIZE_MAX / MOST_GROWTH) larch_work_out_of_memory();
    size_t room = size * MOST_GROWTH, unread = size;
    char *text = larch_work_resize(NULL, room), *to = text, *from = (char *)bytes;

    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        if (errno == ENOMEM) larch_work_out_of_memory();
        return (decoded){bytes, size, .problem_at = count_ascii(bytes, size),
                         .error =
                             larch_work_format("the encoding '%s' is not known; save the file as UTF-8", encoding)};
    }
    bool complete = iconv(converter, &from, &unread, &to, &room) != (size_t)-1;
    (void)iconv_close(converter);

    decoded result = check_utf8(text, (size_t)(to - text));
    if (complete || result.error) return result;
    result.problem_at = result.size;
    result.error = larch_work_format("the byte 0x%02X does not start a character of %s, which the file says it is in; "
                                     "save it as UTF-8",
                                     *from & 0xFF, encoding);
    return result;
}

static const char *skip_any(const char *at, const char *characters) {
    return at + strspn(at, characters);
}

/* The encoding that an XML declaration names, in capitals, or null. */
static const char *declared_encoding(const char *bytes, size_t size) {
    size_t start = 0;
    while (start < size && bytes[start] && strchr(" \t\r\n", bytes[start])) start++;
    if (size - start < 5 || memcmp(bytes + start, "<?xml", 5) != 0) return NULL;
    const char *end = memchr(bytes + start, '>', size - start);
    const char *at = end ? strstr(larch_work_text(bytes + start, (size_t)(end - bytes) - start), "encoding") : NULL;
    if (!at) return NULL;
    at = skip_any(at + strlen("encoding"), " \t\r\n=\"'");
    /* No `/`, after which iconv would take options. */
    const char *after = skip_any(at, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._-");
    char *name = larch_work_text(at, (size_t)(after - at));
    for (char *letter = name; *letter; letter++)
        if (*letter >= 'a') *letter = (char)(*letter - 'a' + 'A');
    return *name ? name : NULL;
}

static decoded decode_as_declared(const char *bytes, size_t size, const char *encoding) {
    decoded as_utf8 = check_utf8(bytes, size);
    /* A declaration that can be read byte by byte is in neither UTF-16 nor UTF-32, whatever it says. */
    if (strncmp(encoding, "UTF", 3) == 0 && !strchr(encoding, '7')) return as_utf8;
    size_t ascii = count_ascii(bytes, size);
    /* The ISO 2022 encodings spell other scripts in ASCII, after an escape character. */
    if (ascii == size && !memchr(bytes, '\x1B', size)) return as_utf8;

    /* Windows writes GBK under the name of its subset. */
    decoded converted = convert(bytes, size, strcmp(encoding, "GB2312") == 0 ? "GBK" : encoding);
    if (as_utf8.error || ascii == size) return converted;

    as_utf8.problem_at = ascii;
    if (converted.error)
        as_utf8.warning = larch_work_format("the file declares %s but is in UTF-8, and is read so; "
                                            "expected encoding=\"UTF-8\"",
                                            encoding);
    else
        as_utf8.error = larch_work_format("the file declares %s, but this text also reads as UTF-8, with other "
                                          "characters; save it as UTF-8 and declare encoding=\"UTF-8\"",
                                          encoding);
    return as_utf8;
}

decoded larch_decode(larch_bytes bytes) {
    const char *text = bytes.size ? bytes.data : "";
    for (const struct byte_order_mark *mark = marks; mark < marks + COUNT_OF(marks); mark++) {
        if (bytes.size < mark->size || memcmp(text, mark->bytes, mark->size) != 0) continue;
        size_t size = bytes.size - mark->size;
        return mark->encoding ? convert(text + mark->size, size, mark->encoding) : check_utf8(text + mark->size, size);
    }
    const char *encoding = declared_encoding(text, bytes.size);
    return encoding ? decode_as_declared(text, bytes.size, encoding) : check_utf8(text, bytes.size);
}
