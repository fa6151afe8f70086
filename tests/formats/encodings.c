/* However a file was saved, it gives the same text or a message with the cause. */
#include "formats/checks.h"

#include <iconv.h>

#define DECLARE(encoding) "<?xml version=\"1.0\" encoding=\"" encoding "\"?>"
#define SAYING(text) "\n" GROOT(TREE("A", "<Script code=\"said := '\n" text "'\"/>"))
#define BOM "\xEF\xBB\xBF"

static larch_bytes encode(const char *text, const char *encoding) {
    static char encoded[2048];
    char *from = (char *)text, *to = encoded;
    size_t unread = strlen(text), room = sizeof encoded;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    ck_assert_int_ne((intptr_t)converter, -1);
    ck_assert_uint_eq(iconv(converter, &from, &unread, &to, &room), 0);
    (void)iconv_close(converter);
    return (larch_bytes){encoded, sizeof encoded - room};
}

static void load_bytes(rig *r, larch_bytes bytes) {
    rig_bytes(r, "tree.xml", bytes.data, bytes.size);
    rig_load(r, "tree.xml");
}

static const struct {
    const char *saved_as, *text, *said;
    int warnings;
} readable[] = {
    {"UTF-8", SAYING("狼🐺"), "\n狼🐺"},
    {"UTF-8", BOM DECLARE("utf-8") SAYING("狼"), "\n狼"},
    {"UTF-8", SAYING("a\r\nb\rc\r\r\nd"), "\na\nb\nc\n\nd"},
    {"UTF-16LE", BOM DECLARE("UTF-16") SAYING("狼\r\n🐺"), "\n狼\n🐺"},
    {"UTF-16BE", BOM DECLARE("UTF-8") SAYING("狼🐺"), "\n狼🐺"},
    {"UTF-32LE", BOM SAYING("狼"), "\n狼"},
    {"UTF-32BE", BOM SAYING("狼"), "\n狼"},
    {"GBK", DECLARE("GBK") SAYING("巡逻"), "\n巡逻"},
    {"GBK", "\r\n<?xml version='1.0' encoding = 'gb2312' ?>" SAYING("镕巡逻"), "\n镕巡逻"},
    {"SHIFT_JIS", DECLARE("Shift_JIS") SAYING("表示"), "\n表示"},
    {"ISO-2022-JP", DECLARE("ISO-2022-JP") SAYING("表示"), "\n表示"},
    {"WINDOWS-1252", DECLARE("windows-1252") SAYING("é€"), "\né€"},
    {"UTF-8", DECLARE("UTF-16") SAYING("巡逻"), "\n巡逻"},
    {"UTF-8", BOM DECLARE("GBK") SAYING("巡逻"), "\n巡逻"},
    {"UTF-8", DECLARE("GBK") SAYING("狼"), "\n狼", 1},
    {"UTF-8", DECLARE("made-up") SAYING("wolf"), "\nwolf"},
};

START_TEST(text_survives_its_encoding) {
    rig *r = rig_open(NULL);
    load_bytes(r, encode(readable[_i].text, readable[_i].saved_as));
    assert_loaded(r, readable[_i].warnings);
    rig_start(r);
    assert_tick(r, "S");
    ck_assert_str_eq(rig_get(r, "said").as.string, readable[_i].said);
    rig_close(r);
}
END_TEST

static const struct {
    const char *saved_as, *text, *message;
} misencoded[] = {
    {"GBK", SAYING("a狼"), "tree.xml:3:2: bad-encoding: the byte 0xC0 is not valid UTF-8"},
    {"ISO-8859-1", DECLARE("UTF-8") SAYING("café"), "tree.xml:3:4: bad-encoding: the byte 0xE9 is not valid UTF-8"},
    {"UTF-16LE", GROOT(""), "tree.xml:1:2: bad-encoding: found a NUL byte"},
    {"UTF-8", DECLARE("GBK") SAYING("a狼狼"), "tree.xml:3:2: bad-encoding: the file declares GBK, but"},
    {"UTF-8", DECLARE("ISO-8859-1") SAYING("é"), "tree.xml:3:1: bad-encoding: the file declares ISO-8859-1, but"},
    {"GBK", DECLARE("made-up") SAYING("巡逻"), "tree.xml:3:1: bad-encoding: the encoding 'MADE-UP' is not known"},
    {"ISO-8859-1", DECLARE("GBK") SAYING("aÿ"), "3:2: bad-encoding: the byte 0xFF does not start a character of GBK"},
};

START_TEST(a_wrong_encoding_is_named_at_its_place) {
    rig *r = rig_open(NULL);
    load_bytes(r, encode(misencoded[_i].text, misencoded[_i].saved_as));
    assert_one_error(r, misencoded[_i].message);
    rig_close(r);
}
END_TEST

/* A stray tail, overlong forms, a surrogate, past Unicode, and cut short. */
static const char *const not_utf8[] = {"<é\x80",         "<é\xC0\x80",         "<é\xE0\x9F\xBF",
                                       "<é\xED\xA0\x80", "<é\xF4\x90\x80\x80", "<é\xE7\x8B"};

START_TEST(malformed_utf8_is_refused) {
    rig *r = rig_open(NULL);
    load_text(r, not_utf8[_i]);
    assert_one_error(r, "tree.xml:1:3: bad-encoding");
    rig_close(r);
}
END_TEST

START_TEST(utf16_that_is_cut_short_is_refused) {
    rig *r = rig_open(NULL);
    larch_bytes bytes = encode(BOM "<a>\r\n狼狼", "UTF-16LE");
    bytes.size--;
    load_bytes(r, bytes);
    assert_one_error(r, "tree.xml:2:2: bad-encoding");
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, text_survives_its_encoding, 0, CASE_COUNT(readable));
    tcase_add_loop_test(tests, a_wrong_encoding_is_named_at_its_place, 0, CASE_COUNT(misencoded));
    tcase_add_loop_test(tests, malformed_utf8_is_refused, 0, CASE_COUNT(not_utf8));
    tcase_add_test(tests, utf16_that_is_cut_short_is_refused);
}
