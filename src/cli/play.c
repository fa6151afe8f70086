#include "cli/play.h"

#include "cli/inputs.h"
#include "cli/steps.h"
#include "cli/values.h"
#include "larch/larch.h"

static findings *mistakes_of(const runner *run) {
    return &run->cast->record->mistakes;
}

/* A call that was refused for one of the scenario's values makes the fault a mistake at that value. */
static void blame(runner *run, const json *value) {
    const larch_diagnostic *faults = run->cast->step->faults;
    position at = value ? json_at(value) : (position){.file = run->def.path};
    if (faults)
        larch_error(mistakes_of(run), at, arrlast(faults).code, "%s", arrlast(faults).message);
    else
        larch_error(mistakes_of(run), at, "bad-call", "the world refused this");
}

/* ---- The unit and its brain ---- */

static void spawn(runner *run, step_kind kind, const larch_program *program, const json *values) {
    inputs given = convert_keys(mistakes_of(run), run->world, program, values);
    begin_step(run, kind, NULL)->values = given.shown;
    larch_unit unit = larch_spawn(run->world, &(larch_unit_def){.program = program,
                                                                .on_demand = !run->def.script->runs_frames,
                                                                .group = run->group,
                                                                .values = given.settings,
                                                                .value_count = arrlenu(given.settings)});
    if (!larch_exists(run->world, unit)) blame(run, values);
    *(kind == STEP_ADD ? &run->unit : &run->group) = unit;
    end_step(run);
    if (!given.shown && !larch_describe_event(program, "add").handled) (void)arrpop(run->cast->record->steps);
}

static void restore(runner *run, const json *name, const larch_program *program) {
    const larch_snapshot *saved = larch_names_get(&run->snapshots, name->text);
    const larch_program *programs[] = {program, run->group_program};
    begin_step(run, STEP_RESTORE, name->text);
    if (larch_restore_world(run->world, &(larch_restore_def){saved->bytes, programs, run->group_program ? 2 : 1}))
        run->program = program;
    else
        blame(run, name);
}

static void reload(runner *run, const json *path, const larch_program *fresh) {
    begin_step(run, STEP_RELOAD, path->text)->refused = !fresh;
    if (!fresh) return;
    if (larch_replace_program(run->world, run->program, fresh))
        run->program = fresh;
    else
        blame(run, path);
}

static void swap(runner *run, const scenario_tick *plan, const larch_program *program) {
    inputs given = convert_keys(mistakes_of(run), run->world, program, plan->swap_values);
    begin_step(run, STEP_SWAP, plan->swap->text)->values = given.shown;
    if (larch_swap(run->world, run->unit, program, given.settings, arrlenu(given.settings)))
        run->program = program;
    else
        blame(run, plan->swap_values ? plan->swap_values : plan->swap);
}

/* ---- What the game tells it ---- */

static void set_keys(runner *run, step_kind kind, larch_unit unit, const json *values) {
    if (!json_first(values)) return;
    inputs given = convert_keys(mistakes_of(run), run->world, larch_unit_program(run->world, unit), values);
    if (!given.settings) return;
    begin_step(run, kind, NULL)->values = given.shown;
    for (size_t i = 0; i < arrlenu(given.settings) && !mistakes_of(run)->error_count; i++)
        if (!larch_set(run->world, unit, given.settings[i].key, given.settings[i].value))
            blame(run, larch_json_member(values, given.shown[i].name));
}

static void change_schedule(runner *run, const scenario_tick *plan) {
    if (plan->enabled) {
        begin_step(run, json_is_true(plan->enabled) ? STEP_ENABLE : STEP_DISABLE, NULL);
        larch_set_enabled(run->world, run->unit, json_is_true(plan->enabled));
    }
    if (plan->every) {
        bool in_ms = strcmp(plan->every->name, "every_ms") == 0;
        step_record *step = begin_step(run, STEP_EVERY, NULL);
        arrput(step->values, ((named_value){in_ms ? "ms" : "frames", larch_work_format("%u", plan->interval)}));
        (in_ms ? larch_set_every_ms : larch_set_every_frames)(run->world, run->unit, plan->interval);
    }
    if (plan->wake) {
        begin_step(run, STEP_WAKE, NULL);
        larch_wake(run->world, run->unit);
    }
}

static void send_event(runner *run, const scenario_event *event) {
    inputs payload = convert_payload(mistakes_of(run), run->world, run->program, event);
    begin_step(run, STEP_SEND, event->name->text)->values = payload.shown;
    larch_send(run->world, run->unit, event->name->text, payload.settings, arrlenu(payload.settings));
}

static void ask_question(runner *run, const scenario_question *question) {
    const char *kind = question->kind->text;
    larch_field_info *fields = NULL, field;
    larch_setting *answers = NULL;
    for (uint32_t i = 0; (field = larch_question_field(run->program, kind, i)).name; i++) {
        if (field.direction == LARCH_IN) continue;
        arrput(fields, field);
        arrput(answers, ((larch_setting){field.key}));
    }
    inputs given = convert_given(mistakes_of(run), run->world, run->program, question);
    step_record *step = begin_step(run, STEP_ASK, kind);
    step->values = given.shown;
    step->topic = question->topic;
    step->answerer = larch_ask(
        run->world, run->unit,
        &(larch_question){kind, question->topic, given.settings, arrlenu(given.settings), answers, arrlenu(answers)});
    for (size_t i = 0; i < arrlenu(fields); i++)
        arrput(step->answers,
               ((named_value){fields[i].name, value_to_json(run->world, answers[i].value, fields[i].type),
                              fields[i].type}));
}

static void save(runner *run, const json *name) {
    begin_step(run, STEP_SAVE, name->text);
    if (!larch_save_world(run->world, NULL, 0, larch_names_get(&run->snapshots, name->text))) blame(run, name);
}

/* ---- Ticking ---- */

void notice_scheduled_tick(larch_call *units) {
    runner *run = larch_context(units);
    if (!run->stepping) return;
    step_record *step =
        begin_step(run, larch_self(units).index == run->unit.index ? STEP_FRAME : STEP_GROUP_FRAME, NULL);
    step->frame = larch_world_frame(run->world);
    step->time = larch_world_time(run->world);
}

static void run_frame(runner *run, larch_time elapsed) {
    end_step(run);
    run->stepping = true;
    larch_world_step(run->world, elapsed);
    run->stepping = false;
    end_step(run);
}

static void tick_on_demand(runner *run, step_kind kind, larch_unit unit) {
    step_record *step = begin_step(run, kind, NULL);
    step->status = larch_tick(run->world, unit);
}

/* ---- The whole tick ---- */

static bool is_on_course(const runner *run) {
    return !mistakes_of(run)->error_count;
}

static void prepare_unit(runner *run, const scenario_tick *plan, const stage *brains) {
    const scenario *script = run->def.script;
    tick_record *tick = run->cast->record;
    if (!tick->index && run->group_program) spawn(run, STEP_GROUP_ADD, run->group_program, script->group_values);
    if (!tick->index && is_on_course(run)) spawn(run, STEP_ADD, run->program, script->values);
    if (plan->restore && is_on_course(run)) restore(run, plan->restore, brains->restored);
    /* With no time to pass there is no frame, so that sending or asking leaves the schedule alone. */
    if (plan->advance && !plan->frames && is_on_course(run)) run_frame(run, plan->advance);
    tick->time = larch_world_time(run->world);
    if (plan->reload && is_on_course(run)) reload(run, plan->reload, brains->reloaded);
    if (plan->swap && is_on_course(run)) swap(run, plan, brains->program);
    if (is_on_course(run)) set_keys(run, STEP_GROUP_SET, run->group, plan->group);
    if (is_on_course(run)) set_keys(run, STEP_SET, run->unit, plan->set);
}

static void drive_unit(runner *run, const scenario_tick *plan) {
    change_schedule(run, plan);
    for (size_t i = 0; i < arrlenu(plan->events); i++) send_event(run, &plan->events[i]);
    for (size_t i = 0; i < arrlenu(plan->questions); i++) ask_question(run, &plan->questions[i]);
    if (plan->save) save(run, plan->save);
    for (uint32_t i = 0; i < plan->frames && is_on_course(run); i++) run_frame(run, plan->advance);
    if (plan->frames || plan->skips_tick || !is_on_course(run)) return;
    if (run->group_program) tick_on_demand(run, STEP_GROUP_TICK, run->group);
    tick_on_demand(run, STEP_TICK, run->unit);
}

void carry_out_tick(runner *run) {
    static const scenario_tick no_inputs = {0};
    static const stage no_changes = {0};
    tick_record *tick = run->cast->record;
    bool is_listed = tick->index < arrlenu(run->def.script->ticks);
    const scenario_tick *plan = is_listed ? &run->def.script->ticks[tick->index] : &no_inputs;
    prepare_unit(run, plan, is_listed ? &run->stages[tick->index] : &no_changes);
    if (is_on_course(run)) drive_unit(run, plan);
    end_step(run);
    tick->frame_count = plan->frames;
    tick->has_group = run->group_program != NULL;
    tick->keys = read_keys(run, run->unit);
    tick->group_keys = read_keys(run, run->group);
}
