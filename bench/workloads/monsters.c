/* monster.xml driven in other ways: at every 15 frames, on demand, and with the writing of its senses timed. */
#include "harness.h"
#include "monster_by_hand.h"

static void open_monsters(game *g, larch_unit_def def, void (*sense)(larch_call *units)) {
    open_world(g, monster_leaves, sense);
    def.program = larch_load(g->library, BENCH_FOLDER "/monster.xml");
    spawn_units(g, 0, g->count, def);
}

static void churn_monsters(game *g) {
    CHURN_RECORDS(g, monster);
}

/* ---- Sparse: a round is 15 frames, so each unit ticks once in it ---- */

enum { FRAMES = 15, FRAME_US = 16667 };

static void think_in_frames(game *g) {
    monster *all = g->records;
    for (uint32_t frame = 0; frame < FRAMES; frame++)
        for (uint32_t u = frame, count = g->count; u < count; u += FRAMES) think(&all[u]);
}

static void open_sparse(game *g) {
    open_monsters(g, (larch_unit_def){.every_frames = FRAMES}, NULL);
}

static void step_frames(game *g) {
    for (int frame = 0; frame < FRAMES; frame++) larch_world_step(g->world, FRAME_US);
}

const workload sparse_workload = {
    "sparse",
    .by_hand = {sizeof(monster), NULL, churn_monsters, think_in_frames},
    .larch = {sizeof(wl_effects), open_sparse, churn_keys, step_frames},
};

/* ---- On demand: the inputs are an order of initiative, in which each unit takes a turn ---- */

static void roll_initiative(game *g) {
    uint32_t *order = g->inputs;
    for (uint32_t i = 0; i < g->count; i++) {
        uint32_t other = wl_hash(i) % (i + 1);
        order[i] = order[other];
        order[other] = i;
    }
}

static void think_in_turns(game *g) {
    monster *all = g->records;
    for (const uint32_t *turn = g->inputs, *end = turn + g->count; turn < end; turn++) think(&all[*turn]);
}

static void open_on_demand(game *g) {
    open_monsters(g, (larch_unit_def){.on_demand = true}, NULL);
    roll_initiative(g);
}

static void tick_in_turns(game *g) {
    for (const uint32_t *turn = g->inputs, *end = turn + g->count; turn < end; turn++)
        larch_tick(g->world, g->units[*turn]);
}

const workload on_demand_workload = {
    "on_demand",
    .by_hand = {sizeof(monster), roll_initiative, churn_monsters, think_in_turns},
    .larch = {sizeof(wl_effects), open_on_demand, churn_keys, tick_in_turns},
    .input_size = sizeof(uint32_t),
};

/* ---- Senses: the inputs are what the game perceives. It does not know what has changed, so it writes them all ---- */

static sense_keys keys;

static void perceive(game *g) {
    wl_senses *perceived = g->inputs;
    for (uint32_t u = 0; u < g->count; u++) wl_sense(&perceived[u], u, g->round, CHURN);
}

static void copy_and_think(game *g) {
    const wl_senses *perceived = g->inputs;
    for (monster *each = g->records, *end = each + g->count; each < end; each++) {
        each->senses = *perceived++;
        think(each);
    }
}

static void open_setting(game *g) {
    keys = find_sense_keys();
    open_monsters(g, (larch_unit_def){.every_frames = 1}, NULL);
}

static void set_and_step(game *g) {
    const wl_senses *perceived = g->inputs;
    for (uint32_t u = 0; u < g->count; u++) write_senses(&keys, g->world, g->units[u], &perceived[u]);
    step_world(g);
}

const workload set_workload = {
    "senses_set",
    .by_hand = {sizeof(monster), NULL, perceive, copy_and_think},
    .larch = {sizeof(wl_effects), open_setting, perceive, set_and_step},
    .input_size = sizeof(wl_senses),
};

static inline void write_flags(larch_call *units, larch_key key, larch_lanes flags) {
    larch_lanes *column = larch_write_bool_column(units, key);
    *column = (*column & ~units->lanes) | flags;
}

static void write_columns(larch_call *units) {
    const wl_senses *perceived = ((const game *)larch_context(units))->inputs;
    const uint64_t *users = larch_user_column(units);
    float *hp = larch_write_float_column(units, keys.hp), *dist_home = larch_write_float_column(units, keys.dist_home),
          *dist_target = larch_write_float_column(units, keys.dist_target);
    larch_lanes casting = 0, stunned = 0, force_back = 0, has_target = 0, skill_ready = 0;
    for (larch_lanes rest = units->lanes; rest; rest &= rest - 1) {
        uint32_t lane = larch_lowest_lane(rest);
        const wl_senses *s = &perceived[users[lane]];
        hp[lane] = s->hp;
        dist_home[lane] = s->dist_home;
        dist_target[lane] = s->dist_target;
        casting |= (larch_lanes)s->casting << lane;
        stunned |= (larch_lanes)s->stunned << lane;
        force_back |= (larch_lanes)s->force_back << lane;
        has_target |= (larch_lanes)s->has_target << lane;
        skill_ready |= (larch_lanes)s->skill_ready << lane;
    }
    write_flags(units, keys.casting, casting);
    write_flags(units, keys.stunned, stunned);
    write_flags(units, keys.force_back, force_back);
    write_flags(units, keys.has_target, has_target);
    write_flags(units, keys.skill_ready, skill_ready);
}

static void open_columns(game *g) {
    keys = find_sense_keys();
    open_monsters(g, (larch_unit_def){.every_frames = 1}, write_columns);
}

const workload columns_workload = {
    "senses_columns",
    .by_hand = {sizeof(monster), NULL, perceive, copy_and_think},
    .larch = {sizeof(wl_effects), open_columns, perceive, step_world},
    .input_size = sizeof(wl_senses),
};
