/* Active skills: what each may be aimed at, and what it does. The trees choose among the legal targets. */
#include "board.h"
#include "camp.h"

static const float shortest_ranged = 2;
static const float area_radius = 1.5F;

/* ---- Targets ---- */

static bool can_grow(const camp *c, int spot) {
    return holds_piece(c, spot) && !is_maxed(c, spot);
}

static bool can_be_blessed(const camp *c, int spot) {
    return holds_fighter(c, spot) && !c->at[spot].blessed;
}

static bool is_in_bag(const camp *c, int spot) {
    return holds_piece(c, spot) && !is_on_board(spot);
}

static bool can_be_hasted(const camp *c, int spot) {
    return holds_fighter(c, spot) && is_on_board(spot) && !c->at[spot].hasted;
}

static bool can_see_farther(const camp *c, int spot) {
    return holds_fighter(c, spot) && is_on_board(spot) && range_of(c, spot) >= shortest_ranged &&
           !c->at[spot].far_sighted;
}

static bool can_be_mirrored(const camp *c, int spot) {
    return holds_piece(c, spot) && first_spot(c, is_free_slot) != NO_SPOT;
}

static bool can_be_stolen(const camp *c, int spot) {
    return is_on_board(spot) && holds_piece(c->rival, spot) && first_spot(c, is_free_tile) != NO_SPOT;
}

static bool is_path(const camp *c, int spot) {
    return has_ground(c, spot, PATH);
}

/* ---- Effects ---- */

static void promote(camp *c, int spot) {
    c->at[spot].level++;
}

static void bless(camp *c, int spot) {
    c->at[spot].blessed = true;
}

static void recycle(camp *c, int spot) {
    c->peaches += c->at[spot].level * c->data->buffs[RECYCLE].amount;
    c->at[spot] = (piece){0};
}

/* Into another kind of fighter that can have the same level, if there is one. */
static void rewrite(camp *c, int spot) {
    piece rewritten = c->at[spot];
    int32_t weights[MAX_ROWS];
    for (int kind = 0; kind < c->data->piece_count; kind++) {
        const piece_row *row = &c->data->pieces[kind];
        bool fits = row->role == FIGHTER && kind != rewritten.kind && row->max_level >= rewritten.level;
        weights[kind] = fits ? row->weight : 0;
    }
    int kind = random_weighted(&c->random, weights, c->data->piece_count);
    if (kind >= 0) rewritten.kind = kind;
    put_piece(c, spot, rewritten);
}

static void haste(camp *c, int spot) {
    c->at[spot].hasted = true;
}

static void see_farther(camp *c, int spot) {
    c->at[spot].far_sighted = true;
}

static void send_boss(camp *c, int spot) {
    (void)spot;
    spawn_monster(c->rival, c->data->buffs[BOSS].amount);
}

static bool is_caught(const camp *c, const monster *m, int spot) {
    const battlefield *map = &c->data->level;
    return is_in_range(map, tile_of(spot), map->path[step_of(c, m)], area_radius);
}

static void cast_net(camp *c, int spot) {
    for (monster *m = c->monsters; m < c->monsters + c->monster_count; m++)
        if (is_caught(c, m, spot)) m->held_until_ms = c->time_ms + c->data->buffs[NET].amount;
}

static void burn(camp *c, int spot) {
    for (monster *m = c->monsters; m < c->monsters + c->monster_count; m++)
        if (is_caught(c, m, spot)) m->health -= m->full_health * c->data->buffs[FIRE].amount / 100;
}

static void mirror(camp *c, int spot) {
    put_piece(c, first_spot(c, is_free_slot), (piece){.kind = c->at[spot].kind, .level = 1});
}

static void steal(camp *c, int spot) {
    put_piece(c, first_spot(c, is_free_tile), c->rival->at[spot]);
    c->rival->at[spot] = (piece){0};
}

/* A skill with no test needs no target. Transform has no row, because it always acts as another. */
static const struct {
    spot_test *accepts;
    void (*apply)(camp *c, int spot);
} rules[FIRST_PASSIVE] = {
    [PROMOTE] = {can_grow, promote},  [BLESS] = {can_be_blessed, bless},
    [RECYCLE] = {is_in_bag, recycle}, [REWRITE] = {holds_piece, rewrite},
    [HASTE] = {can_be_hasted, haste}, [FAR_SIGHT] = {can_see_farther, see_farther},
    [BOSS] = {NULL, send_boss},       [NET] = {is_path, cast_net},
    [FIRE] = {is_path, burn},         [MIRROR] = {can_be_mirrored, mirror},
    [STEAL] = {can_be_stolen, steal},
};

/* ---- Cooldowns ---- */

/* Transform rolls what it is to be, and then waits until that skill has a target. */
static void start_cooldown(camp *c, skill_slot *slot) {
    slot->ready_ms = c->time_ms + c->data->buffs[slot->own].cooldown_ms;
    slot->acts_as = slot->own;
    if (slot->own != TRANSFORM) return;
    while (slot->acts_as == TRANSFORM || slot->acts_as == RECYCLE)
        slot->acts_as = (effect)random_draw(&c->random, FIRST_PASSIVE);
}

void equip_skills(camp *c) {
    for (int skill = 0; skill < FIRST_PASSIVE; skill++) {
        if (!c->profile.has[skill]) continue;
        skill_slot *slot = &c->skills[c->skill_count++];
        slot->own = (effect)skill;
        start_cooldown(c, slot);
    }
}

bool is_ready(const camp *c, const skill_slot *slot) {
    return c->time_ms >= slot->ready_ms;
}

const camp *aimed_at(const camp *c, effect skill) {
    return skill == STEAL ? c->rival : c;
}

bool is_target(const camp *c, effect skill, int spot) {
    return (unsigned)skill < FIRST_PASSIVE && rules[skill].accepts && rules[skill].accepts(c, spot);
}

bool use_skill(camp *c, effect skill, int spot) {
    for (skill_slot *slot = c->skills; slot < c->skills + c->skill_count; slot++) {
        if (slot->acts_as != skill || !is_ready(c, slot)) continue;
        if (rules[skill].accepts && !is_target(c, skill, spot)) return false;
        LOG_CAMP(c, "skill", TEXT("skill", effect_names[skill]), NUMBER("target", spot));
        rules[skill].apply(c, spot);
        start_cooldown(c, slot);
        return true;
    }
    return false;
}
