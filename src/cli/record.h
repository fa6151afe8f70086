/* What happened in one tick of a scenario. Arrays are stb_ds arrays, and everything lives in that tick's job. */
#ifndef LARCH_CLI_RECORD_H
#define LARCH_CLI_RECORD_H

#include "larch/call.h"
#include "model/findings.h"

typedef struct named_value {
    const char *name;
    const char *json;
} named_value;

typedef enum call_kind { CALL_TICK, CALL_HALT, CALL_FUNCTION } call_kind;

typedef struct call_record {
    call_kind kind;
    larch_call_info site;
    named_value *inputs;
    larch_status status; /* of a tick */
    const char *answer;  /* of a function, as JSON */
} call_record;

typedef struct key_record {
    const char *name;
    const char *before, *after; /* as JSON; `before` already has what the scenario set */
} key_record;

typedef struct tick_record {
    uint64_t index;
    larch_time time;
    named_value *set;
    call_record *calls;
    larch_status status;
    key_record *keys;         /* the whole root blackboard */
    larch_diagnostic *faults; /* those met for the first time */
    uint64_t fault_count;     /* repeats included */
    findings mistakes;        /* of the scenario, such as an answer of the wrong type */
} tick_record;

#endif
