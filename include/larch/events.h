/* Telling a unit that something happened, and asking it something. Fields are named by keys: see larch_key_named.
 * The world's thread rules apply. */
#ifndef LARCH_EVENTS_H
#define LARCH_EVENTS_H

#include "larch/base.h"

/* Runs the unit's handlers for that event, even if it is disabled, and tells the nodes that wait for it. From a
 * callback the payload is copied and that happens when the outermost call ends. A field that is left out takes its
 * default or is none. A brain may ignore an event, but one that neither it nor the catalog declares is a fault. */
LARCH_API bool larch_send(larch_world *world, larch_unit unit, const char *event, const larch_setting *payload,
                          size_t field_count);

typedef struct larch_question {
    const char *kind;
    const char *topic; /* may be null */
    const larch_setting *given;
    size_t given_count;
    /* The game fills in the keys and gets the values; none if nobody answers. What they point to lasts until the next
     * call that changes the world. */
    larch_setting *answers;
    size_t answer_count;
} larch_question;

/* They are tried in this order, until one succeeds. */
typedef enum larch_answerer {
    LARCH_NOBODY,
    LARCH_TOPIC_TREE,
    LARCH_TOPIC_CONSTANT,
    LARCH_DEFAULT_TREE,
    LARCH_DEFAULT_CONSTANT
} larch_answerer;

/* Gets an answer at once, also from a disabled unit, and leaves its main tree alone. An ordered callback or a handler
 * may ask too, up to 32 questions deep; from an isolated one it is a fault. */
LARCH_API larch_answerer larch_ask(larch_world *world, larch_unit unit, const larch_question *question);

#endif
