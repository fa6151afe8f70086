/* The lane: waves of monsters walk the path to the gate, and the pieces on the board strike them. */
#include "board.h"
#include "camp.h"

/* A fighter strikes once it has gathered this much: once a second, at 100 percent speed. */
enum { FULL_CHARGE = 1000 * 100 };

static int64_t plus_percent(int64_t value, int64_t percent) {
    return value * (100 + percent) / 100;
}

int step_of(const camp *c, const monster *m) {
    return m->walked_ms / (int32_t)plus_percent(c->data->level.step_ms, passive_amount(c, MUD));
}

int foremost_step(const camp *c) {
    int foremost = -1;
    for (const monster *m = c->monsters; m < c->monsters + c->monster_count; m++)
        if (step_of(c, m) > foremost) foremost = step_of(c, m);
    return foremost;
}

/* Each wave is tougher than the last, so every game ends. */
void spawn_monster(camp *c, int32_t health_percent) {
    if (c->monster_count == MAX_MONSTERS) return;
    const battlefield *map = &c->data->level;
    int64_t health = map->monster_health;
    for (int wave = c->spawned / map->wave_size; wave > 0 && health < INT32_MAX; wave--)
        health = plus_percent(health, map->growth_percent) + 1;
    health = health * health_percent / 100;
    c->monsters[c->monster_count++] =
        (monster){.health = health, .full_health = health, .number = ++c->last_monster_number};
}

static void spawn_if_due(camp *c) {
    const battlefield *map = &c->data->level;
    int wave = c->spawned / map->wave_size, place = c->spawned % map->wave_size;
    if (c->time_ms < map->first_wave_ms + wave * map->wave_ms + place * map->spawn_gap_ms) return;
    spawn_monster(c, 100);
    c->spawned++;
}

static int64_t damage_of(const camp *c, int spot) {
    const piece *p = &c->at[spot];
    int64_t bonus = passive_amount(c, WHETSTONE) + (p->blessed ? c->data->buffs[BLESS].amount : 0);
    if (c->weapon[p->kind] != NO_ROW) bonus += c->data->weapons[c->weapon[p->kind]].attack_percent;
    for (int other = BAG_SLOTS; other < MAX_SPOTS; other++)
        if (holds_piece(c, other) && row_of(c, other)->role == BANNER)
            bonus += row_of(c, other)->attack * c->at[other].level;
    return plus_percent(row_of(c, spot)->attack * c->data->level.attack_percent[p->level - 1], bonus) / 100;
}

static monster *foremost_in_range(camp *c, int spot) {
    const battlefield *map = &c->data->level;
    monster *foremost = NULL;
    for (monster *m = c->monsters; m < c->monsters + c->monster_count; m++)
        if (m->health > 0 && (!foremost || m->walked_ms > foremost->walked_ms) &&
            is_in_range(map, tile_of(spot), map->path[step_of(c, m)], range_of(c, spot)))
            foremost = m;
    return foremost;
}

static void charge_and_strike(camp *c, int spot) {
    piece *p = &c->at[spot];
    int32_t speed_percent = 100 + passive_amount(c, DRUMS) + (p->hasted ? c->data->buffs[HASTE].amount : 0);
    if (p->charge < FULL_CHARGE) p->charge += FRAME_MS * speed_percent;
    monster *victim = p->charge >= FULL_CHARGE ? foremost_in_range(c, spot) : NULL;
    if (!victim) return;
    victim->health -= damage_of(c, spot);
    p->charge -= FULL_CHARGE;
}

static void reward_kill(camp *c) {
    c->kills++;
    bool earns_bounty = (int32_t)random_draw(&c->random, 100) < passive_amount(c, BOUNTY);
    c->peaches += earns_bounty ? 2 : 1;
    LOG_CAMP(c, "kill", NUMBER("peaches", c->peaches));
    roll_drop(c);
}

void gain_shield(camp *c) {
    c->has_shield = true;
    LOG_CAMP(c, "advert", TEXT("reward", "shield"));
}

static void strike_gate(camp *c) {
    if (!c->has_shield) c->gate_health--;
    LOG_CAMP(c, c->has_shield ? "blocked" : "breach", NUMBER("gate_health", c->gate_health));
    c->has_shield = false;
}

/* Returns whether the monster is still on the path. */
static bool advance(camp *c, monster *m) {
    if (m->health <= 0) {
        reward_kill(c);
        return false;
    }
    if (c->time_ms >= m->held_until_ms) m->walked_ms += FRAME_MS;
    if (step_of(c, m) < c->data->level.path_length) return true;
    strike_gate(c);
    return false;
}

void fight(camp *c) {
    spawn_if_due(c);
    for (int spot = BAG_SLOTS; spot < MAX_SPOTS; spot++)
        if (holds_fighter(c, spot)) charge_and_strike(c, spot);
    int kept = 0;
    for (int i = 0; i < c->monster_count; i++)
        if (advance(c, &c->monsters[i])) c->monsters[kept++] = c->monsters[i];
    c->monster_count = kept;
}
