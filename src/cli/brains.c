#include "cli/brains.h"

#include "cli/key_types.h"
#include "larch/larch.h"

typedef struct loading {
    runner *run;
    larch_load_def def;
} loading;

static const larch_program *load(loading *job, const larch_key_def *keys) {
    job->def.keys = keys;
    job->def.stubs = begin_standing_in(job->run->cast);
    return larch_load_from(job->run->library, &job->def);
}

static trial try_load(void *context, const larch_key_def *keys) {
    loading *job = context;
    job->run->quiet = true;
    job->run->quiet_errors = 0;
    const larch_program *program = load(job, keys);
    job->run->quiet = false;
    return (trial){program, job->run->quiet_errors};
}

static const larch_program *load_for_good(loading *job, const larch_key_def *keys) {
    runner *run = job->run;
    const larch_program *program = load(job, keys);
    if (!program) return NULL;
    keep_stand_ins(run->cast);
    if (run->def.watched) arrput(run->watches, new_watch(program));
    return program;
}

static const char *beside_scenario(const json *path) {
    return larch_locate_file(path->file->path, path->text);
}

/* ---- The unit's brains ---- */

typedef struct loaded_brain {
    const larch_program *program; /* null if it has errors */
    const char *main_tree;
} loaded_brain;

typedef struct shelf {
    runner *run;
    name_table loaded; /* of loaded_brain */
} shelf;

/* Every object of values that may be written to a unit of that file. */
static const json **gather_settings(const scenario *script, const char *path) {
    const json **settings = NULL;
    arrput(settings, script->values);
    for (size_t i = 0; i < arrlenu(script->ticks); i++) {
        const scenario_tick *plan = &script->ticks[i];
        if (plan->swap_values && strcmp(beside_scenario(plan->swap), path) == 0) arrput(settings, plan->swap_values);
        arrput(settings, plan->set);
    }
    return settings;
}

static const loaded_brain *load_once(shelf *brains, const char *path, const char *main_tree) {
    const char *normal_path = larch_locate_file("", path);
    const char *label = larch_work_format("%s/%s", main_tree ? main_tree : "", normal_path);
    loaded_brain *known = larch_names_get(&brains->loaded, label);
    if (known) return known;
    loading job = {brains->run, {.path = path, .tree = main_tree}};
    const json **settings = gather_settings(brains->run->def.script, normal_path);
    known = WORK_NEW(loaded_brain);
    *known = (loaded_brain){load_for_good(&job, choose_key_types(settings, try_load, &job)), main_tree};
    work_put(&brains->loaded, label, known);
    return known;
}

/* As in a game, a snapshot loads into the present version of its brain. */
static const loaded_brain *brain_after_restore(const loaded_brain *present, const loaded_brain *saved) {
    return strcmp(larch_describe(present->program)->brain, larch_describe(saved->program)->brain) == 0 ? present
                                                                                                       : saved;
}

static bool plan_stages(shelf *brains, const loaded_brain *present) {
    runner *run = brains->run;
    const scenario_tick *ticks = run->def.script->ticks;
    name_table saved = {0}; /* of loaded_brain, by snapshot */
    for (size_t i = 0; i < arrlenu(ticks); i++) {
        stage planned = {0};
        if (ticks[i].restore) {
            present = brain_after_restore(present, larch_names_get(&saved, ticks[i].restore->text));
            planned.restored = present->program;
        }
        if (ticks[i].reload) {
            const loaded_brain *fresh = load_once(brains, beside_scenario(ticks[i].reload), present->main_tree);
            planned.reloaded = fresh->program;
            if (fresh->program) present = fresh;
            run->had_errors |= !fresh->program;
        }
        if (ticks[i].swap) present = load_once(brains, beside_scenario(ticks[i].swap), NULL);
        if (!present->program) return false;
        planned.program = present->program;
        arrput(run->stages, planned);
        if (!ticks[i].save) continue;
        work_put(&saved, ticks[i].save->text, (void *)present);
        work_put(&run->snapshots, ticks[i].save->text, WORK_NEW(larch_snapshot));
    }
    return true;
}

/* ---- The group's ---- */

static const larch_type_info *type_to_members(const runner *run, const char *name) {
    const larch_type_info *type = larch_group_key_type(run->program, larch_key_named(name));
    for (size_t i = 0; !type && i < arrlenu(run->stages); i++)
        type = larch_group_key_type(run->stages[i].program, larch_key_named(name));
    return type;
}

/* An enum may be the member's own, which the group cannot name; a string stands for it on both sides. */
static larch_key_def key_of_type(const char *name, const larch_type_info *type) {
    const larch_type_info *single = type->item ? type->item : type;
    larch_key_def key = {.name = name, .type = single->type, .optional = true, .list = type->item != NULL};
    if (key.list) key.capacity = type->count;
    if (type->type == LARCH_ENUM)
        key.type = LARCH_STRING;
    else if (single->type == LARCH_ENUM || single->type == LARCH_RECORD)
        key.type_name = single->name;
    return key;
}

/* With no file to declare them, its keys are as the members use them, else as their values look. */
static const larch_key_def *type_group_keys(const runner *run, const json **settings, const larch_key_def *guessed) {
    larch_key_def *keys = NULL;
    name_table known = {0};
    for (size_t i = 0; i < arrlenu(settings); i++) {
        for (const json *value = json_first(settings[i]); value; value = value->next) {
            const larch_type_info *type = type_to_members(run, value->name);
            if (!type || larch_names_get(&known, value->name)) continue;
            work_put(&known, value->name, &known);
            arrput(keys, key_of_type(value->name, type));
        }
    }
    for (; guessed && guessed->name; guessed++)
        if (!larch_names_get(&known, guessed->name)) arrput(keys, *guessed);
    arrput(keys, (larch_key_def){0});
    return keys;
}

static const larch_program *load_group(runner *run) {
    static const char bare[] = "{\"name\": \"the scenario's group\", \"main\": null}";
    const scenario *script = run->def.script;
    const json **settings = NULL;
    arrput(settings, script->group_values);
    for (size_t i = 0; i < arrlenu(script->ticks); i++) arrput(settings, script->ticks[i].group);
    loading job = {run};
    if (script->group_file)
        job.def.path = beside_scenario(script->group_file);
    else
        job.def = (larch_load_def){.path = script->group_values->file->path, .bytes = {bare, sizeof bare - 1}};
    const larch_key_def *keys = choose_key_types(settings, try_load, &job);
    return load_for_good(&job, script->group_file ? keys : type_group_keys(run, settings, keys));
}

bool load_brains(runner *run) {
    const scenario *script = run->def.script;
    shelf brains = {run};
    const loaded_brain *first = load_once(&brains, run->def.path, run->def.main_tree);
    run->program = first->program;
    if (!run->program || !plan_stages(&brains, first)) return false;
    if (!script->group_file && !script->group_values) return true;
    run->group_program = load_group(run);
    return run->group_program != NULL;
}
