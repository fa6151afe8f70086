#include "cli/runner.h"

#include "cli/key_types.h"
#include "cli/values.h"
#include "larch/larch.h"

static const char *keep(const char *text) {
    return larch_work_text(text, strlen(text));
}

static void on_diagnostic(void *context, const larch_diagnostic *diagnostic) {
    runner *run = context;
    tick_record *tick = run->cast->record;
    if (run->quiet) {
        run->quiet_errors += diagnostic->severity == LARCH_ERROR;
    } else if (!tick) {
        run->def.report(run->def.context, diagnostic);
    } else if (run->setting) {
        larch_error(&tick->mistakes, json_at(run->setting), keep(diagnostic->code), "%s", diagnostic->message);
    } else {
        larch_diagnostic fault = *diagnostic;
        fault.file = keep(fault.file);
        fault.code = keep(fault.code);
        fault.message = keep(fault.message);
        arrput(tick->faults, fault);
    }
}

/* ---- Opening ---- */

static const larch_program *load(runner *run, const larch_key_def *keys) {
    larch_load_def def = {
        .path = run->def.path, .tree = run->def.main_tree, .keys = keys, .stubs = begin_standing_in(run->cast)};
    return larch_load_from(run->library, &def);
}

static trial try_load(void *context, const larch_key_def *keys) {
    runner *run = context;
    run->quiet = true;
    run->quiet_errors = 0;
    const larch_program *program = load(run, keys);
    run->quiet = false;
    return (trial){program, run->quiet_errors};
}

/* Null if the program has no such key. */
static const larch_type_info *type_of(const runner *run, const json *setting) {
    return larch_key_type(run->program, larch_find_key(run->program, setting->name));
}

static bool check_scenario(runner *run) {
    const scenario *script = run->def.script;
    findings found = {0};
    warn_of_unused_stubs(run->cast, &found);
    for (size_t i = 0; i < arrlenu(script->ticks); i++) {
        for (const json *setting = json_first(script->ticks[i].set); setting; setting = setting->next) {
            const larch_type_info *type = type_of(run, setting);
            larch_value value;
            if (type)
                value_from_json(&found, run->world, setting, type, &value);
            else if (setting->kind != JSON_NULL)
                larch_error(&found, json_at(setting), "unknown-type",
                            "this value does not show the type of '%s'; expected the key to be declared in \"keys\"",
                            larch_excerpt(setting->name));
        }
    }
    larch_findings_report(&found, run->def.report, run->def.context);
    return !found.error_count;
}

static void close_runner(void *context) {
    runner *run = context;
    run->quiet = true;
    run->cast->record = NULL;
    larch_world_destroy(run->world);
    larch_library_destroy(run->library);
}

runner *open_runner(const runner_def *def) {
    runner *run = WORK_NEW(runner);
    run->def = *def;
    run->cast = create_stand_ins(def->script);
    larch_work_defer(close_runner, run);
    run->library = larch_library_create(&(larch_library_def){.report = on_diagnostic, .context = run});
    run->world = larch_world_create(&(larch_world_def){.seed = def->seed, .report = on_diagnostic, .context = run});
    if (!run->library || !run->world) larch_work_out_of_memory();

    if (def->catalog && !larch_load_catalog(run->library, def->catalog)) return NULL;
    run->program = load(run, choose_key_types(def->script, try_load, run));
    if (!run->program) return NULL;
    run->unit = larch_spawn(run->world, &(larch_unit_def){.program = run->program, .on_demand = true});
    return larch_exists(run->world, run->unit) && check_scenario(run) ? run : NULL;
}

/* ---- Ticking ---- */

static const char *read_key(runner *run, larch_key key) {
    return value_to_json(run->world, larch_get(run->world, run->unit, key), larch_key_type(run->program, key));
}

static bool apply_settings(runner *run, const json *settings, tick_record *tick) {
    for (const json *setting = json_first(settings); setting; setting = setting->next) {
        const larch_type_info *type = type_of(run, setting);
        if (!type) continue; /* only ever none, and unknown to the tree */
        larch_key key = larch_key_named(setting->name);
        larch_value value;
        run->setting = setting;
        bool stored = value_from_json(&tick->mistakes, run->world, setting, type, &value) &&
                      larch_set(run->world, run->unit, key, value);
        run->setting = NULL;
        if (!stored) return false;
        arrput(tick->set, ((named_value){setting->name, read_key(run, key)}));
    }
    return true;
}

static bool record_tick(runner *run, const scenario_tick *plan, tick_record *tick) {
    uint64_t earlier_faults = larch_world_fault_count(run->world);
    larch_world_step(run->world, plan->advance);
    tick->time = larch_world_time(run->world);
    if (!apply_settings(run, plan->set, tick)) return false;

    const larch_program_info *info = larch_describe(run->program);
    for (uint32_t i = 0; i < info->key_count; i++)
        arrput(tick->keys, ((key_record){.name = info->keys[i].name, .before = read_key(run, info->keys[i].key)}));
    tick->status = larch_tick(run->world, run->unit);
    for (size_t i = 0; i < arrlenu(tick->keys); i++) tick->keys[i].after = read_key(run, info->keys[i].key);
    tick->fault_count = larch_world_fault_count(run->world) - earlier_faults;
    return !tick->mistakes.error_count;
}

typedef struct tick_job {
    runner *run;
    tick_observer_fn *observe;
    void *context;
    bool played;
} tick_job;

static void run_tick_job(void *argument) {
    static const scenario_tick no_inputs = {0};
    tick_job *job = argument;
    runner *run = job->run;
    const scenario_tick *ticks = run->def.script->ticks;
    tick_record *tick = WORK_NEW(tick_record);
    tick->index = run->tick_count++;
    run->cast->record = tick;
    job->played = record_tick(run, tick->index < arrlenu(ticks) ? &ticks[tick->index] : &no_inputs, tick);
    run->cast->record = NULL;
    if (!job->played) {
        /* Any faults are only what followed from the mistake. */
        larch_findings_report(&tick->mistakes, run->def.report, run->def.context);
        return;
    }
    job->observe(job->context, tick);
    for (size_t i = 0; i < arrlenu(tick->faults); i++) run->def.report(run->def.context, &tick->faults[i]);
}

/* Each tick is a job of its own, so that a long run does not grow. */
bool play_tick(runner *run, tick_observer_fn *observe, void *context) {
    tick_job job = {run, observe, context, false};
    larch_allocator allocator = larch_allocator_or_default((larch_allocator){0});
    if (!larch_work_run(&allocator, run_tick_job, &job)) larch_work_out_of_memory();
    return job.played;
}
