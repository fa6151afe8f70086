/* How the units of one version of a brain become units of another. Restoring and reloading both go this way. */
#ifndef LARCH_RUNTIME_SAVE_MIGRATION_H
#define LARCH_RUNTIME_SAVE_MIGRATION_H

#include "runtime/save/schema.h"

enum { NO_COLUMN = INT32_MAX };

/* What becomes of one saved column. */
typedef struct column_plan {
    const column *to;             /* null if it is dropped */
    bool same;                    /* the types match */
    bool lost;                    /* some value did not fit */
    uint32_t present;             /* of a key: the saved column that says whether it is set, or NO_COLUMN */
    uint32_t to_present;          /* and the new one's offset */
    uint32_t track, point;        /* of a leaf's state: where its node runs; `point` is 0 if it has none */
    larch_lanes bits;             /* of a plane, while a block is being read */
    unsigned char *orphan_states; /* of a leaf's state, likewise: see orphan */
} column_plan;

typedef struct track_plan {
    const track *to;
    uint32_t *points;                   /* the new number of each, or 0 if what runs there has to be halted */
    uint32_t *columns;                  /* by point: the state of its game node, or NO_COLUMN */
    uint32_t cursors[LARCH_LANE_COUNT]; /* while a block is being read */
} track_plan;

typedef struct migration {
    schema old;
    const larch_program *program;
    const uint32_t *partners;
    const family *old_families, *new_families;
    column_plan *columns;
    track_plan *tracks;
    bool drops_points;
} migration;

/* `plan->old` and `plan->program` are set. Returns false when out of memory. */
bool larch_plan_migration(migration *plan, arena *memory);

/* Warns of each key whose values could not all be kept. */
void larch_report_losses(const larch_world *world, const migration *plan);

/* ---- blocks.c ---- */

/* A game node that was running when it was saved, in a branch that the new program does not have. */
typedef struct orphan {
    rank rank;
    uint32_t unit_index;
    const larch_node_def *def;
    unsigned char *state;
    larch_port_ *ports; /* room for them */
} orphan;

typedef struct orphanage {
    arena *memory;
    orphan *list;
    uint32_t count, capacity;
} orphanage;

/* The units in `count` lanes from `first`: their users, random streams and columns. */
void larch_put_units(wire_writer *out, const larch_world *world, block *home, uint32_t first, uint32_t count);

/* The lanes are as they start, but for their `index`. `found` may be null if nothing is running that is dropped. */
void larch_get_units(value_reader *source, migration *plan, block *home, uint32_t first, uint32_t count,
                     orphanage *found);

/* ---- orphans.c ---- */

/* The game's definition of a saved node, if it has a halt callback. */
const larch_node_def *larch_halting_def(const migration *plan, uint32_t node);

/* Notes the game nodes that the saved cursors of a block are in and the new ones are not. False when out of memory. */
bool larch_find_orphans(const migration *plan, const block *home, uint32_t first, uint32_t count, orphanage *found);

/* Calls their halts, with the saved state and with every port none. */
void larch_halt_orphans(larch_world *world, orphanage *found);

#endif
