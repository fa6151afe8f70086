/* Pieces of Groot files, and assertions on what loading them reported. */
#ifndef LARCH_TESTS_FORMATS_CHECKS_H
#define LARCH_TESTS_FORMATS_CHECKS_H

#include "support/rig.h"

#include <stdio.h>
#include <stdlib.h>

#define ROOT "<root BTCPP_format=\"4\">"
#define TREE(name, nodes) "<BehaviorTree ID=\"" name "\">" nodes "</BehaviorTree>"
#define INCLUDE(path) "<include path=\"" path "\"/>"
#define MODEL(entries) "<TreeNodesModel>" entries "</TreeNodesModel>"
#define GROOT(content) ROOT content "</root>"

#define CASE_COUNT(cases) (int)(sizeof(cases) / sizeof((cases)[0]))

static inline const larch_program *load_text(rig *r, const char *text) {
    rig_file(r, "tree.xml", text);
    return rig_load(r, "tree.xml");
}

#define assert_loaded(r, warning_count) \
    ck_assert_msg((r)->program && (r)->warnings == (warning_count), "unexpected messages:\n%.1500s", (r)->messages)

#define assert_one_error(r, part)                                                                           \
    do {                                                                                                    \
        ck_assert_msg(!(r)->program && (r)->errors == 1, "expected one error in:\n%.1500s", (r)->messages); \
        assert_contains((r)->messages, part);                                                               \
    } while (0)

/* Text that is built piece by piece. Free `text` afterwards. */
typedef struct long_text {
    char *text;
    size_t size, room;
} long_text;

static inline void append(long_text *to, const char *piece, size_t times) {
    size_t length = strlen(piece);
    if (to->size + length * times >= to->room) {
        to->room = 2 * (to->size + length * times) + 1;
        to->text = realloc(to->text, to->room);
        if (!to->text) abort();
    }
    for (; times; times--, to->size += length) memcpy(to->text + to->size, piece, length);
    to->text[to->size] = 0;
}

#endif
