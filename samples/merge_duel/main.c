#include "common/diagnostics.h"
#include "common/sample.h"
#include "recording.h"

enum { PICTURE_EVERY_MS = 500, PICTURE_PAUSE_MS = 100 };

static const reporter to_stderr = {print_diagnostic, NULL};

static bool read_option(arguments *args, void *context) {
    duel_def *def = context;
    if (!argument_is(args, "--random")) return false;
    def->plays_at_random[number_after(args, PLAYERS - 1)] = true;
    return true;
}

static void play_to_the_end(duel *game, const sample *s, larch_recorder *recorder) {
    record_position(game, recorder);
    while (!is_over(game)) {
        if (s->animates && game->camps[0].time_ms % PICTURE_EVERY_MS == 0) {
            draw_duel(game, s->screen);
            sample_next_picture(s, PICTURE_PAUSE_MS);
        }
        play_frame(game);
        record_position(game, recorder);
    }
    draw_duel(game, s->screen);

    int winner = winner_of(game);
    LOG_EVENT(s->events, "end", NUMBER("time_ms", game->camps[0].time_ms), NUMBER("winner", winner));
    if (winner == NO_WINNER)
        (void)fputs("\nIt is a draw.\n", s->screen);
    else
        (void)fprintf(s->screen, "\nPlayer %d wins.\n", winner);
}

static bool play(const sample *s, duel_def def) {
    assets loaded;
    bool sound = load_assets(&loaded, s->trees, to_stderr);
    if (sound) {
        def.assets = &loaded;
        def.seed = s->seed;
        def.events = s->events;
        duel game;
        recording record = {0};
        sound = start_duel(&game, &def) && start_recording(&record, s->record, game.world, duel_recorder_def(&game));
        if (sound) play_to_the_end(&game, s, record.recorder);
        sound = finish_recording(&record) && sound && larch_world_fault_count(game.world) == 0;
        close_duel(&game);
    }
    free_assets(&loaded);
    return sound;
}

int main(int argc, char **argv) {
    duel_def chosen = {0};
    const sample_def def = {
        .name = "merge_duel",
        .about = "Plays a merge duel: two camps defend their gates against the same waves, until one falls.\n",
        .own_help = "  --random PLAYER player 0 or 1 takes random legal actions\n",
        .define_catalog = define_merge_duel,
        .read_own_option = read_option,
        .context = &chosen};
    sample s = sample_start(&def, argc, argv);
    return sample_finish(&s, play(&s, chosen));
}
