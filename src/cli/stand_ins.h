/* Leaves, controls and functions that do as a scenario says, in place of the game's. */
#ifndef LARCH_CLI_STAND_INS_H
#define LARCH_CLI_STAND_INS_H

#include "base/memory.h"
#include "cli/record.h"
#include "cli/scenario.h"

/* For one node type or function in one load. */
typedef struct stand_in {
    struct stand_ins *owner;
    struct stand_in *earlier;
    const char *name;
    bool is_function;
    larch_node_kind kind;
    const larch_port_def *ports;              /* or parameters */
    const json *script, *can_start, *outputs; /* the scenario's members; each is null if it has none */
    struct stand_in *counter;                 /* the first of its name, which counts the calls under every brain */
    size_t calls, checks;
} stand_in;

/* They are made during a load, which is a job of its own, so they have their own memory. */
typedef struct stand_ins {
    const scenario *script;
    arena memory;
    stand_in *newest, *newest_kept;
    name_table nodes, functions; /* of stand_in: the first of each name that was kept */
    tick_record *record;         /* null between ticks */
    step_record *step;           /* gets the calls; null between steps */
} stand_ins;

/* It lasts until the current job ends. */
stand_ins *create_stand_ins(const scenario *script);

/* For one load. Its program may run only after keep_stand_ins. */
larch_stubs begin_standing_in(stand_ins *cast);
void keep_stand_ins(stand_ins *cast);

/* Reports what the scenario gives for leaves, ports and functions that no kept load has. */
void check_stand_ins(const stand_ins *cast, findings *found);

static inline bool is_leaf_kind(larch_node_kind kind) {
    return kind == LARCH_ACTION || kind == LARCH_CONDITION;
}

#endif
