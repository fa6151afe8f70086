#include "cli/steps.h"

#include "cli/values.h"
#include "larch/larch.h"

named_value *read_keys(const runner *run, larch_unit unit) {
    const larch_program *program = larch_unit_program(run->world, unit);
    if (!program) return NULL;
    const larch_program_info *info = larch_describe(program);
    named_value *keys = NULL;
    for (const larch_key_info *key = info->keys; key < info->keys + info->key_count; key++)
        arrput(keys,
               ((named_value){key->name, value_to_json(run->world, larch_get(run->world, unit, key->key), key->type),
                              key->type}));
    return keys;
}

static named_value *read_all_keys(const runner *run) {
    named_value *keys = read_keys(run, run->unit), *shared = read_keys(run, run->group);
    for (size_t i = 0; i < arrlenu(shared); i++)
        arrput(keys, ((named_value){larch_work_format("group.%s", shared[i].name), shared[i].json}));
    return keys;
}

step_record *begin_step(runner *run, step_kind kind, const char *name) {
    end_step(run);
    tick_record *tick = run->cast->record;
    arrput(tick->steps, ((step_record){.kind = kind, .name = name}));
    run->keys_before = read_all_keys(run);
    run->faults_before = larch_world_fault_count(run->world);
    return run->cast->step = &arrlast(tick->steps);
}

/* Keys stay in their places unless the brain has changed. */
static const char *earlier_value(const named_value *before, size_t place, const char *name) {
    if (place < arrlenu(before) && strcmp(before[place].name, name) == 0) return before[place].json;
    for (size_t i = 0; i < arrlenu(before); i++)
        if (strcmp(before[i].name, name) == 0) return before[i].json;
    return "null";
}

void end_step(runner *run) {
    step_record *step = run->cast->step;
    if (!step) return;
    run->cast->step = NULL;
    step->fault_count = larch_world_fault_count(run->world) - run->faults_before;
    if (step->kind == STEP_SET || step->kind == STEP_GROUP_SET) return;
    bool is_new = step->kind == STEP_ADD || step->kind == STEP_GROUP_ADD;
    named_value *after = read_all_keys(run);
    for (size_t i = 0; i < arrlenu(after); i++) {
        const char *before = earlier_value(run->keys_before, i, after[i].name);
        if (strcmp(before, after[i].json) == 0) continue;
        if (is_new)
            arrput(step->first_keys, after[i]);
        else
            arrput(step->changes, ((key_change){after[i].name, before, after[i].json}));
    }
}
