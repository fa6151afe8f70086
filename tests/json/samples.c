#include "samples.h"

#include <stdio.h>

const char *json_text(const char *sample) {
    static char texts[RIG_FILES][RIG_TEXT];
    static size_t next;
    ck_assert_uint_lt(strlen(sample), RIG_TEXT);
    char *text = texts[next++ % RIG_FILES], *end = text;
    for (; *sample; sample++)
        if (*sample != '^') *end++ = (char)(*sample == '\'' ? '"' : *sample == '`' ? '\'' : *sample);
    *end = 0;
    return text;
}

const larch_program *load_brain(rig *r, const char *sample) {
    rig_file(r, "brain.json", json_text(sample));
    return rig_load(r, "brain.json");
}

bool load_catalog(rig *r, const char *sample) {
    const char *text = json_text(sample);
    return larch_load_catalog_from(r->library, &(larch_load_def){.path = "larch.json", .bytes = {text, strlen(text)}});
}

void assert_errors_at_marks(const rig *r, const char *sample) {
    int line = 1, column = 1, marks = 0;
    for (const char *at = sample; *at; at++) {
        if (*at == '^') {
            char place[40];
            (void)snprintf(place, sizeof place, ".json:%d:%d: ", line, column);
            ck_assert_msg(strstr(r->messages, place), "no error at %s in %.500s:\n%.1000s", place, sample, r->messages);
            marks++;
        } else if (*at == '\n') {
            line++;
            column = 1;
        } else {
            column += (*at & 0xC0) != 0x80;
        }
    }
    ck_assert_msg(r->errors == marks, "expected %d errors in %.500s:\n%.1000s", marks, sample, r->messages);
}

static void assert_reported(rig *r, const mistake *expected) {
    assert_errors_at_marks(r, expected->sample);
    assert_contains(r->messages, expected->message);
    rig_close(r);
}

void assert_brain_is_refused(const mistake *expected) {
    rig *r = rig_open(NULL);
    ck_assert_msg(!load_brain(r, expected->sample), "loaded %s", expected->sample);
    assert_reported(r, expected);
}

void assert_catalog_is_refused(const mistake *expected) {
    rig *r = rig_open(NULL);
    ck_assert_msg(!load_catalog(r, expected->sample), "loaded %s", expected->sample);
    assert_reported(r, expected);
}
