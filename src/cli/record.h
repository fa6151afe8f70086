/* What happened in one tick of a scenario. Arrays are stb_ds arrays, and everything lives in that tick's job. */
#ifndef LARCH_CLI_RECORD_H
#define LARCH_CLI_RECORD_H

#include "larch/call.h"
#include "larch/events.h"
#include "model/findings.h"

typedef struct named_value {
    const char *name;
    const char *json;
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
    findings mistakes; /* of the scenario, such as an answer of the wrong type */
} tick_record;

#endif
