/* Plays one game of the card table. */
#include "recording.h"
#include "rules.h"
#include "view.h"

#include "common/diagnostics.h"
#include "common/sample.h"

#include "catalog.h"

enum { PAUSE_MS = 700 };

static bool read_option(arguments *args, void *context) {
    game_def *def = context;
    if (!argument_is(args, "--random")) return false;
    def->plays_at_random[number_after(args, SEAT_COUNT - 1)] = true;
    return true;
}

static bool play(const sample *s, const game_def *def) {
    game g;
    recording record = {0};
    bool sound = start_game(&g, def) && start_recording(&record, s->record, g.world, game_recorder_def(&g));
    if (sound) {
        while (!is_over(&g)) {
            if (s->animates) {
                draw_table(s->screen, &g);
                sample_next_picture(s, PAUSE_MS);
            }
            play_turn(&g);
        }
        draw_table(s->screen, &g);
        sound = !g.broken && larch_world_fault_count(g.world) == 0;
    }
    if (!finish_recording(&record)) sound = false;
    end_game(&g);
    return sound;
}

int main(int argc, char **argv) {
    box b;
    game_def def = {.box = &b};
    sample s = sample_start(&(sample_def){.name = "card_table",
                                          .about = "Five players with hidden roles play a card game to its end.\n",
                                          .own_help = "  --random SEAT   that seat, 0 to 4, plays at random\n",
                                          .define_catalog = define_card_table,
                                          .read_own_option = read_option,
                                          .context = &def},
                            argc, argv);
    def.seed = s.seed;
    def.events = s.events;
    bool sound = open_box(&b, s.trees, print_diagnostic, NULL) && play(&s, &def);
    close_box(&b);
    return sample_finish(&s, sound);
}
