#include "cli/runner.h"

#include "cli/brains.h"
#include "cli/inputs.h"
#include "cli/play.h"
#include "cli/project.h"
#include "larch/larch.h"

static const char *keep(const char *text) {
    return larch_work_text(text, strlen(text));
}

static void on_diagnostic(void *context, const larch_diagnostic *diagnostic) {
    runner *run = context;
    step_record *step = run->cast->step;
    if (run->quiet) {
        run->quiet_errors += diagnostic->severity == LARCH_ERROR;
    } else if (!step || diagnostic->severity == LARCH_WARNING) {
        run->def.report(run->def.context, diagnostic);
    } else {
        larch_diagnostic fault = *diagnostic;
        fault.file = keep(fault.file);
        fault.code = keep(fault.code);
        fault.message = keep(fault.message);
        arrput(step->faults, fault);
    }
}

static void close_runner(void *context) {
    runner *run = context;
    run->quiet = true;
    run->cast->step = NULL;
    run->cast->record = NULL;
    for (uint32_t i = 0; i < run->snapshots.count; i++) larch_snapshot_free(run->snapshots.entries[i].value);
    larch_recorder_destroy(run->recorder);
    larch_observer_destroy(run->observer);
    larch_world_destroy(run->world);
    larch_library_destroy(run->library);
}

runner *open_runner(const runner_def *def) {
    runner *run = WORK_NEW(runner);
    run->def = *def;
    run->cast = create_stand_ins(def->script);
    larch_work_defer(close_runner, run);
    run->library = larch_library_create(&(larch_library_def){.report = on_diagnostic, .context = run});
    run->world = larch_world_create(
        &(larch_world_def){.seed = def->seed, .sense = notice_scheduled_tick, .report = on_diagnostic, .context = run});
    if (!run->library || !run->world) larch_work_out_of_memory();
    if (def->watched && !(run->observer = observe_runner(run))) larch_work_out_of_memory();

    if (def->catalog && !larch_load_catalog(run->library, def->catalog)) return NULL;
    return load_brains(run) && check_scenario(run) ? run : NULL;
}

static const char *name_unit(void *context, larch_unit unit) {
    const runner *run = context;
    return larch_unit_program(run->world, unit) == run->group_program ? "group" : "unit";
}

bool begin_recording(runner *run, const char *path) {
    const char *title = run->def.path + strlen(folder_of(run->def.path));
    run->recorder =
        larch_recorder_create(run->world, &(larch_recorder_def){path, .choose = larch_every_unit, .name = name_unit,
                                                                .context = run, .title = title});
    return run->recorder != NULL;
}

bool end_recording(runner *run) {
    bool whole = larch_recorder_destroy(run->recorder);
    run->recorder = NULL;
    return whole;
}

typedef struct tick_job {
    runner *run;
    tick_observer_fn *observe;
    void *context;
    bool played;
} tick_job;

static void run_tick_job(void *argument) {
    tick_job *job = argument;
    runner *run = job->run;
    tick_record *tick = WORK_NEW(tick_record);
    tick->index = run->tick_count++;
    run->cast->record = tick;
    carry_out_tick(run);
    run->cast->record = NULL;
    job->played = !tick->mistakes.error_count;
    if (!job->played) {
        /* Any faults are only what followed from the mistake. */
        larch_findings_report(&tick->mistakes, run->def.report, run->def.context);
        return;
    }
    job->observe(job->context, tick);
    for (size_t i = 0; i < arrlenu(tick->steps); i++)
        for (size_t k = 0; k < arrlenu(tick->steps[i].faults); k++)
            run->def.report(run->def.context, &tick->steps[i].faults[k]);
}

/* Each tick is a job of its own, so that a long run does not grow. */
bool play_tick(runner *run, tick_observer_fn *observe, void *context) {
    tick_job job = {run, observe, context, false};
    run_as_job(run_tick_job, &job);
    return job.played;
}
