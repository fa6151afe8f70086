/* What happened in one tick of a scenario. Arrays are stb_ds arrays, and everything lives in that tick's job. */
#ifndef LARCH_CLI_RECORD_H
#define LARCH_CLI_RECORD_H

#include "larch/call.h"
#include "larch/events.h"
#include "larch/program.h"
#include "model/findings.h"

typedef struct named_value {
    const char *name;
    const char *json;
    const larch_type_info *type; /* of a key, an input or an answer */
} named_value;

typedef enum call_kind { CALL_TICK, CALL_HALT, CALL_CAN_START, CALL_FUNCTION } call_kind;

typedef struct call_record {
    call_kind kind;
    larch_call_info site;
    named_value *inputs, *outputs;
    larch_status status; /* of a tick; SUCCESS where an action can start */
    const char *answer;  /* of a function, as JSON */
} call_record;

typedef struct key_change {
    const char *name;
    const char *before, *after; /* as JSON */
} key_change;

/* One tick of one node. Only a watched run has them, and no more than MOST_VISITS in a tick of the scenario. */
typedef struct node_visit {
    const larch_program *program;
    uint32_t node;
    bool left; /* an abort passes over a node with no result */
    larch_status result;
} node_visit;

enum { MOST_VISITS = 1000 };

typedef enum step_kind {
    STEP_GROUP_ADD,
    STEP_ADD,
    STEP_RESTORE,
    STEP_RELOAD,
    STEP_SWAP,
    STEP_GROUP_SET,
    STEP_SET,
    STEP_ENABLE,
    STEP_DISABLE,
    STEP_EVERY,
    STEP_WAKE,
    STEP_SEND,
    STEP_ASK,
    STEP_SAVE,
    STEP_GROUP_FRAME,
    STEP_FRAME, /* a tick by the scheduler */
    STEP_GROUP_TICK,
    STEP_TICK /* the tick on demand */
} step_kind;

/* One thing that the scenario or the scheduler did, with all that it caused. */
typedef struct step_record {
    step_kind kind;
    const char *name; /* of the event, question, file or snapshot, or null */
    bool refused;     /* of a reload */
    named_value *values;
    const char *topic; /* of a question, as are the next two */
    named_value *answers;
    larch_answerer answerer;
    uint64_t frame; /* of a frame, as is the time */
    larch_time time;
    larch_status status; /* of a tick on demand */
    call_record *calls;
    node_visit *visits;
    key_change *changes;
    named_value *first_keys;  /* after `add`, since there is nothing before to compare them with */
    larch_diagnostic *faults; /* those met for the first time */
    uint64_t fault_count;     /* repeats included */
} step_record;

typedef struct tick_record {
    uint64_t index;
    larch_time time;
    step_record *steps;
    uint32_t frame_count;           /* for which the scheduler was run */
    named_value *keys, *group_keys; /* the whole root blackboards, at the end */
    bool has_group;
    uint64_t visit_count; /* those left out included */
    findings mistakes;    /* of the scenario, such as an answer of the wrong type */
} tick_record;

/* Whether the step's calls are the tick's own, as opposed to those of a handler, an answer or the group. */
static inline bool has_the_ticks_calls(const tick_record *tick, const step_record *step) {
    return step->kind == (tick->frame_count ? STEP_FRAME : STEP_TICK);
}

#endif
