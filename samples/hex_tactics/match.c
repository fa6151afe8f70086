#include "match.h"

#include "common/json_lines.h"
#include "common/paths.h"
#include "random_player.h"

#include <stdlib.h>

enum { DEPLOYMENT_STREAM, RANDOM_PLAYER_STREAM };
enum { FRAME_US = 100000 };

/* A tree that is still RUNNING after this many frames of a turn, not counting those of a search, is going in circles.
 */
enum { MOST_ORDER_FRAMES = 1000 };

static hex free_starting_hex(const battle *b, int side, random_stream *dice) {
    hex at = {side == WEST ? 0 : b->rules->columns - 1};
    do at.row = (int32_t)random_draw(dice, (uint32_t)b->rules->rows);
    while (troop_at(b, at) != NOBODY);
    return at;
}

battle deploy_armies(const rulebook *rules, uint64_t seed) {
    battle b = {rules};
    random_stream dice = random_start(seed, DEPLOYMENT_STREAM);
    for (int i = 0; i < rules->army_size; i++) {
        int kind = (int)random_draw(&dice, (uint32_t)rules->kind_count);
        for (int side = 0; side < SIDES; side++) {
            hex at = free_starting_hex(&b, side, &dice);
            b.troops[b.troop_count++] = (troop){kind, side, rules->kinds[kind].hp, at};
        }
    }
    return b;
}

/* ---- Turns ---- */

static void start_turn(match *m, int side) {
    m->side = side;
    m->order_frames = 0;
    if (side == WEST) m->round++;
    begin_turn(&m->battle, side);
    LOG_EVENT(m->def.events, "turn", NUMBER("round", m->round), TEXT("side", side_name(side)));
}

static void finish(match *m, int winner) {
    m->is_over = true;
    m->winner = winner;
    LOG_EVENT(m->def.events, "end", NUMBER("round", m->round),
              TEXT("winner", winner == NOBODY ? "" : side_name(winner)));
}

static void pass_turn(match *m) {
    end_turn(&m->battle, m->side);
    if (m->side == EAST && m->round == m->battle.rules->rounds)
        finish(m, NOBODY);
    else
        start_turn(m, m->side == WEST ? EAST : WEST);
}

static bool tick_commander(match *m) {
    if (larch_tick(m->world, m->commanders[m->side]) != LARCH_RUNNING) return false;
    if (search_is_done(&m->room.searches[m->side]) && ++m->order_frames == MOST_ORDER_FRAMES) {
        const char *file = larch_describe(larch_unit_program(m->world, m->commanders[m->side]))->file;
        m->def.report(
            m->def.context,
            &(larch_diagnostic){LARCH_FAULT, file, .code = "endless-turn",
                                .message = "the turn does not end: does a row succeed without giving an order?"});
    }
    return true;
}

void step_match(match *m) {
    larch_world_step(m->world, FRAME_US); /* it ticks nobody, but gives each order its own moment in a recording */
    bool turn_goes_on = m->def.plays_at_random[m->side]
                            ? give_random_order(&m->battle, m->side, &m->dice, m->def.events)
                            : tick_commander(m);
    if (count_living(&m->battle, EAST) == 0)
        finish(m, WEST);
    else if (count_living(&m->battle, WEST) == 0)
        finish(m, EAST);
    else if (!turn_goes_on)
        pass_turn(m);
}

bool match_has_faults(const match *m) {
    return larch_world_fault_count(m->world) > 0 || m->order_frames >= MOST_ORDER_FRAMES;
}

/* ---- Opening and closing ---- */

static bool appoint_commanders(match *m) {
    m->library = larch_library_create(&(larch_library_def){m->def.report, m->def.context});
    if (!m->library || !define_hex_nodes(m->library, &m->room)) return false;
    const larch_program *brain = larch_load(m->library, tree_file(m->def.trees, "hex_tactics", "commander.json").text);
    m->world = larch_world_create(&(larch_world_def){.seed = m->def.seed});
    if (!brain || !m->world) return false;
    for (int side = 0; side < SIDES; side++)
        m->commanders[side] =
            larch_spawn(m->world, &(larch_unit_def){brain, .on_demand = true, .user = (uint64_t)side});
    return true;
}

static void log_armies(const battle *b, FILE *events) {
    for (int id = 0; id < b->troop_count; id++) {
        const troop *t = &b->troops[id];
        LOG_EVENT(events, "deploy", TEXT("side", side_name(t->side)), NUMBER("troop", id),
                  TEXT("kind", kind_of(b, id)->name), NUMBER("column", t->at.column), NUMBER("row", t->at.row));
    }
}

match *open_match(const match_def *def, const battle *start) {
    match *m = calloc(1, sizeof *m);
    if (!m) return NULL;
    m->def = *def;
    m->battle = *start;
    m->dice = random_start(def->seed, RANDOM_PLAYER_STREAM);
    m->room.battle = &m->battle;
    m->room.events = def->events;
    if (!appoint_commanders(m)) {
        close_match(m);
        return NULL;
    }
    log_armies(start, def->events);
    start_turn(m, WEST);
    return m;
}

void close_match(match *m) {
    if (!m) return;
    larch_world_destroy(m->world);
    larch_library_destroy(m->library);
    free(m);
}
