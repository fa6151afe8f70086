/* Hex tactics as a program. */
#include "common/diagnostics.h"
#include "common/sample.h"
#include "recording.h"
#include "view.h"

enum { PAUSE_MS = 60 };

static bool define_catalog(larch_library *library) {
    return define_hex_nodes(library, NULL);
}

static bool read_own_option(arguments *args, void *context) {
    match_def *def = context;
    if (!argument_is(args, "--random-east")) return false;
    def->plays_at_random[EAST] = true;
    return true;
}

static void play_to_the_end(match *m, const sample *s, larch_recorder *recorder) {
    record_battlefield(m, recorder);
    record_armies(m, recorder);
    while (!m->is_over && !match_has_faults(m)) {
        if (s->animates) {
            draw_match(m, s->screen);
            sample_next_picture(s, PAUSE_MS);
        }
        step_match(m);
        record_armies(m, recorder);
    }
    draw_match(m, s->screen);
}

static bool play(const sample *s, const match_def *def) {
    rulebook rules;
    if (!read_rulebook(&rules, def->trees, def->report, def->context)) return false;
    battle start = deploy_armies(&rules, def->seed);
    match *m = open_match(def, &start);
    if (!m) return false;
    recording record;
    bool sound = start_recording(&record, s->record, m->world, match_recorder_def(m));
    if (sound) play_to_the_end(m, s, record.recorder);
    sound = finish_recording(&record) && sound && !match_has_faults(m);
    close_match(m);
    return sound;
}

int main(int argc, char **argv) {
    match_def def = {.report = print_diagnostic};
    sample_def program = {
        .name = "hex_tactics",
        .about = "Plays a turn-based battle between two armies whose commanders plan their attacks.\n",
        .own_help = "  --random-east   the east gives random legal orders\n",
        .define_catalog = define_catalog,
        .read_own_option = read_own_option,
        .context = &def,
    };
    sample s = sample_start(&program, argc, argv);
    def.trees = s.trees;
    def.seed = s.seed;
    def.events = s.events;
    return sample_finish(&s, play(&s, &def));
}
