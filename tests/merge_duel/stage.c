#define _POSIX_C_SOURCE 200809L
#include "stage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

assets stock;
tables *const data = &stock.data;
rank_row *const only_rank = &stock.data.ranks[0];
duel game;
camp *const us = &game.camps[0], *const them = &game.camps[1];
char problems[1024];

static FILE *events;
static char *logged;
static size_t logged_size;

static void note_problem(void *context, const larch_diagnostic *problem) {
    (void)context;
    (void)snprintf(problems, sizeof problems, "%s: %s", problem->file, problem->message);
}

void load_stock(void) {
    close_duel(&game);
    game.world = NULL;
    free_assets(&stock);
    problems[0] = '\0';
    ck_assert_msg(load_assets(&stock, NULL, (reporter){note_problem, NULL}), "%s", problems);
}

static piece_row fighter(int32_t quality, float range) {
    return (piece_row){"fighter", FIGHTER, quality, 10, {50}, LEVELS, 10, range, 1, NO_ROW, NO_ROW};
}

void prepare(void) {
    load_stock();
    data->pieces[BLADE] = fighter(0, 1.5F);
    data->pieces[SPEAR] = fighter(0, 2);
    data->pieces[ARCHER] = fighter(1, 3);
    data->pieces[RIDER] = fighter(2, 2);
    data->pieces[FLAG] = (piece_row){"flag", BANNER, 0, 10, {50}, LEVELS, 10};
    data->pieces[SPADE] = (piece_row){"shovel", SHOVEL, 0, 10, {50}};
    data->piece_count = SPADE + 1;
    data->shovel = SPADE;

    *only_rank = (rank_row){"only",
                            0,
                            100,
                            .pool_count = 1,
                            .dig_weights[OUTWARDS] = 1,
                            .policy_weights[HIGHEST_LEVEL] = 1,
                            .weapon_weights = {1},
                            .drop_weights = {1}};
    data->rank_count = 1;
    data->match.player = (standing){.stars = 50};
    data->match.actives.most = data->match.passives.most = 0;

    battlefield *map = &data->level;
    *map = (battlefield){.width = 7,
                         .tile_count = 35,
                         .path_length = 7,
                         .peaches = 25,
                         .refresh_cost = 10,
                         .refresh_cost_step = 2,
                         .gate_health = 5,
                         .attack_percent = {100, 150, 210, 273, 328},
                         .first_wave_ms = 600000,
                         .wave_size = 1,
                         .monster_health = 20,
                         .step_ms = 100000};
    for (int x = 0; x < map->path_length; x++) {
        map->path[x] = tile_of(AT(x, 2));
        map->ground[map->path[x]] = PATH;
    }
}

bool try_to_begin(uint64_t seed) {
    close_duel(&game);
    if (events) (void)fclose(events);
    free(logged);
    events = open_memstream(&logged, &logged_size);
    return start_duel(&game, &(duel_def){.assets = &stock, .seed = seed, .events = events});
}

void begin_with_seed(uint64_t seed) {
    ck_assert_msg(try_to_begin(seed), "%s", problems);
    them->events = NULL;
    for (camp *c = game.camps; c < game.camps + PLAYERS; c++) {
        memset(c->at, 0, sizeof c->at);
        c->peaches = 0;
    }
}

void begin(void) {
    begin_with_seed(1);
}

void open_tile(int spot) {
    us->ground[tile_of(spot)] = OPEN;
}

void bury_tile(int spot) {
    us->ground[tile_of(spot)] = BURIED;
}

void put(int spot, int kind, int level) {
    if (is_on_board(spot)) open_tile(spot);
    put_piece(us, spot, (piece){.kind = kind, .level = level});
}

void give_ready_skill(effect skill) {
    us->skills[us->skill_count++] = (skill_slot){.own = skill, .acts_as = skill};
}

void put_monster(int step) {
    spawn_monster(us, 100);
    us->monsters[us->monster_count - 1].walked_ms = step * data->level.step_ms;
}

void play_for(int ms) {
    for (; ms > 0; ms -= FRAME_MS) play_frame(&game);
    ck_assert_msg(larch_world_fault_count(game.world) == 0, "%s", problems);
    (void)fflush(events);
}

int times_logged(const char *text) {
    (void)fflush(events);
    int count = 0;
    for (const char *at = logged; (at = strstr(at, text)) != NULL; at++) count++;
    return count;
}

static int number_in(const char *line, const char *key) {
    return (int)strtol(strstr(line, key) + strlen(key), NULL, 10);
}

const char *decide(void) {
    static const char reason_key[] = "\"reason\":\"";
    static char decision[64];
    (void)fflush(events);
    size_t before = logged_size;
    play_for(us->time_ms == 0 ? 2000 : 1000);

    const char *reason = strstr(logged + before, reason_key);
    if (!reason) return "nothing";
    reason += strlen(reason_key);
    ck_assert_msg(!strstr(reason, reason_key), "two actions in one tick:\n%s", logged + before);
    int length = (int)strcspn(reason, "\"");
    if (strncmp(reason, "refresh", (size_t)length) == 0) return "refresh";
    (void)snprintf(decision, sizeof decision, "%.*s %d %d", length, reason, number_in(reason, "\"from\":"),
                   number_in(reason, "\"onto\":"));
    return decision;
}

const char *move_text(const char *reason, int from, int onto) {
    static char text[64];
    (void)snprintf(text, sizeof text, "%s %d %d", reason, from, onto);
    return text;
}

void assert_distributed(const int *counts, const int *weights, int size) {
    double draws = 0, total = 0;
    for (int i = 0; i < size; i++) {
        draws += counts[i];
        total += weights[i];
    }
    ck_assert(draws > 0);
    for (int i = 0; i < size; i++) {
        double share = weights[i] / total, expected = draws * share;
        ck_assert_msg(fabs(counts[i] - expected) <= 4 * sqrt(expected * (1 - share)),
                      "outcome %d came %d times, not about %.0f", i, counts[i], expected);
    }
}
