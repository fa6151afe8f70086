/* A scenario drives one unit with every leaf stubbed; docs/cli.md describes the file. Values stay JSON here, because
 * their types are known only once the tree is compiled. Each JSON value may be null, and arrays are stb_ds arrays. */
#ifndef LARCH_CLI_SCENARIO_H
#define LARCH_CLI_SCENARIO_H

#include "formats/json/json.h"

/* How files spell each larch_answerer. It ends with null. */
extern const char *const answerer_names[];

typedef struct scenario_event {
    const json *name, *payload;
    const json *calls;   /* what is expected */
    const json *written; /* the event as the file has it */
} scenario_event;

typedef struct scenario_question {
    const json *kind, *given;
    const char *topic;
    const json *answers, *by, *calls; /* what is expected */
    const json *written;
} scenario_question;

/* The members are in the order in which they are carried out. */
typedef struct scenario_tick {
    const json *restore;
    larch_time advance; /* with `frames`, of each */
    const json *reload;
    const json *swap, *swap_values;
    const json *group, *set;
    const json *enabled;
    const json *every; /* the member "every_frames" or "every_ms" */
    uint32_t interval; /* its value */
    bool wake;
    scenario_event *events;
    scenario_question *questions;
    const json *save;
    uint32_t frames;
    bool skips_tick;
    /* What is expected. */
    const json *status, *calls, *swap_calls, *ticked, *inputs, *blackboard, *group_blackboard, *faults, *fault_count;
    const json *written;
} scenario_tick;

/* All zero is a scenario with nothing in it. */
typedef struct scenario {
    const json *brain; /* the path of the tree that it tests */
    const char *main_tree;
    uint64_t seed;
    const json *stubs, *can_start; /* letters by leaf type */
    const json *outputs;           /* values by leaf type and port */
    const json *functions;         /* answers by function */
    const json *values;
    const json *group_file, *group_values;
    scenario_tick *ticks;
    bool lists_ticks; /* even if none */
    bool runs_frames; /* in any tick */
} scenario;

/* Returns false if it reported errors. The result lives in the current job. */
bool read_scenario(findings *found, const char *path, scenario *result);

#endif
