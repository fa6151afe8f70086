/* A scenario's values, as the types of a program want them. */
#ifndef LARCH_CLI_INPUTS_H
#define LARCH_CLI_INPUTS_H

#include "cli/runner.h"

typedef struct inputs {
    larch_setting *settings; /* an stb_ds array; hand it over before the next tick */
    named_value *shown;
} inputs;

/* Each reports what does not fit, and leaves it out. `values` may be null. */
inputs convert_keys(findings *found, larch_world *world, const larch_program *program, const json *values);
inputs convert_payload(findings *found, larch_world *world, const larch_program *program, const scenario_event *event);
inputs convert_given(findings *found, larch_world *world, const larch_program *program,
                     const scenario_question *question);

/* Checks all of the scenario against the brains, before anything runs. Returns false if it reported errors. */
bool check_scenario(const runner *run);

#endif
