#include "cli/command.h"
#include "cli/console.h"
#include "cli/project.h"
#include "cli/runner.h"
#include "cli/trace.h"
#include "larch/world.h"

enum { SCENARIO, CATALOG, TREE, FORMAT, DUMP, TICKS, SEED, RECORD, OPTION_COUNT };

static const option options[OPTION_COUNT + 1] = {
    [SCENARIO] = {"--scenario", "FILE", "what the leaves answer, and what is set before each tick"},
    [CATALOG] = {"--catalog", "FILE", "the game's nodes (default: the nearest larch.json above TREE)"},
    [TREE] = {"--tree", "NAME", "the tree to run (default: the scenario's, else the file's main tree)"},
    [FORMAT] = {"--format", "text|jsonl", "a trace to read (default), or a line of JSON for each tick"},
    [DUMP] = {"--dump", NULL, "print the compiled program; tick only with --scenario or --ticks"},
    [TICKS] = {"--ticks", "N", "how often to tick (default: as the scenario says, else once)"},
    [SEED] = {"--seed", "N", "the seed of the random numbers (default: the scenario's, else 0)"},
    [RECORD] = {"--record", "FILE", "also write a recording, for `larch view`"},
};

static void note_defaults(const stand_ins *cast) {
    for (uint32_t i = 0; i < cast->nodes.count; i++) {
        const stand_in *node = cast->nodes.entries[i].value;
        if (node->kind == LARCH_COMPOSITE)
            print_line(stderr, "larch: note: the game's composite '%s' runs as a Sequence here", node->name);
        else if (node->kind == LARCH_DECORATOR)
            print_line(stderr, "larch: note: the game's decorator '%s' passes its child's result on here", node->name);
        else if (!node->script)
            print_line(stderr, "larch: note: '%s' has no stub, so it always succeeds", node->name);
    }
}

static void dump(const larch_program *program, FILE *stream) {
    memory_stream *gathered = open_memory_stream();
    if (!larch_dump_program(program, write_to_stream, gathered->stream)) larch_work_out_of_memory();
    print_lines(stream, finish_memory_stream(gathered).data);
}

static bool load_scenario(const char *path, scenario *script) {
    findings found = {0};
    bool valid = read_scenario(&found, path, script);
    larch_findings_report(&found, print_diagnostic, NULL);
    return valid;
}

static exit_status play(runner *run, uint64_t ticks, bool as_json) {
    if (ticks) note_defaults(run->cast);
    for (uint64_t i = 0; i < ticks && !ferror(stdout); i++)
        if (!play_tick(run, as_json ? print_tick_as_json : print_tick_as_text, NULL)) return STATUS_FAILED;
    return run->had_errors || larch_world_fault_count(run->world) ? STATUS_FAILED : STATUS_DONE;
}

static bool would_replace_an_input(const arguments *given) {
    const char *inputs[] = {given->operands[0], given->values[SCENARIO], given->values[CATALOG]};
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        if (inputs[i] && strcmp(true_path(inputs[i]), true_path(given->values[RECORD])) == 0)
            return !usage_error(given->command, "--record names '%s', which is to be read", inputs[i]);
    return false;
}

static exit_status run_tree(const arguments *given) {
    const char *const *values = given->values;
    runner_def def = {.path = given->operands[0], .main_tree = values[TREE], .report = print_diagnostic};
    uint64_t ticks = values[DUMP] && !values[SCENARIO] ? 0 : 1;
    if (!read_count_option(given, TICKS, &ticks) || !read_count_option(given, SEED, &def.seed)) return STATUS_USAGE;
    bool as_json = false;
    if (!read_json_option(given, FORMAT, "jsonl", &as_json)) return STATUS_USAGE;

    if (values[RECORD] && would_replace_an_input(given)) return STATUS_USAGE;
    scenario *script = WORK_NEW(scenario);
    if (values[SCENARIO] && !load_scenario(values[SCENARIO], script)) return STATUS_FAILED;
    if (!values[TICKS] && script->lists_ticks) ticks = arrlenu(script->ticks);
    if (!values[TREE]) def.main_tree = script->main_tree;
    if (!values[SEED]) def.seed = script->seed;
    def.script = script;
    def.catalog = values[CATALOG] ? values[CATALOG] : find_catalog(def.path);
    runner *run = open_runner(&def);
    if (!run) return STATUS_FAILED;
    if (values[DUMP]) dump(run->program, as_json ? stderr : stdout);
    if (values[RECORD] && !begin_recording(run, values[RECORD])) return STATUS_FAILED;
    exit_status status = play(run, ticks, as_json);
    return end_recording(run) ? status : STATUS_FAILED;
}

const command run_command = {
    .name = "run",
    .operand = "TREE",
    .summary = "tick a tree with stub leaves and show what happened",
    .details = "Ticks one unit on TREE, a file of any editor or a Larch JSON brain, and shows what\n"
               "happened. Stubs stand in for the game's leaves; a scenario gives their results:\n\n"
               "  {\"stubs\": {\"SeesEnemy\": \"FS\", \"Patrol\": \"R\"},\n"
               "   \"functions\": {\"distance\": [3, 12.5]},\n"
               "   \"ticks\": [{\"set\": {\"hp\": 80}}, {\"advance_ms\": 250}]}\n\n"
               "Each call takes the next letter: Success, Failure or Running. A leaf with no\n"
               "stub succeeds. The exit status is 1 if a file has errors or a tick has a fault.\n\n"
               "A tick may also send events, ask questions, change the schedule, swap or reload\n"
               "the brain, save and restore, or run the scheduler for some frames: see cli.md.",
    .options = options,
    .run = run_tree,
};
