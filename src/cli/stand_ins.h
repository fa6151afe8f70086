/* Leaves, controls and functions that do as a scenario says, in place of the game's. */
#ifndef LARCH_CLI_STAND_INS_H
#define LARCH_CLI_STAND_INS_H

#include "base/memory.h"
#include "cli/record.h"
#include "cli/scenario.h"

typedef struct stand_in {
    struct stand_ins *owner;
    const char *name;
    larch_node_kind kind;
    const larch_port_def *ports; /* or parameters */
    const json *script;          /* the scenario's member; null if it has none */
    size_t next_letter;
    const json *next_answer;
} stand_in;

/* They are made during a load, which is a job of its own, so they have their own memory. */
typedef struct stand_ins {
    const scenario *script;
    arena memory;
    name_table nodes, functions; /* of stand_in, for what the last load used */
    tick_record *record;         /* gets the calls; null between ticks */
} stand_ins;

/* It lasts until the current job ends. */
stand_ins *create_stand_ins(const scenario *script);

/* For one load. Programs of earlier loads must not run afterwards. */
larch_stubs begin_standing_in(stand_ins *cast);

/* Warns of each stub and function of the scenario that the last load had no use for. */
void warn_of_unused_stubs(const stand_ins *cast, findings *found);

static inline bool is_leaf_kind(larch_node_kind kind) {
    return kind == LARCH_ACTION || kind == LARCH_CONDITION;
}

#endif
