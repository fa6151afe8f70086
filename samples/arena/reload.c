/* Taking up changed trees and tables while the game runs. */
#include "game.h"

#include <string.h>

static uint64_t mix(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    return hash;
}

uint64_t fingerprint_of(const rules *r) {
    uint64_t hash = mix((uint64_t)r->map.width << 32 | (uint64_t)r->map.height, r->map.walls, cell_count(&r->map));
    for (size_t i = 0; i < r->players.count; i++)
        hash = mix(hash, r->players.rows[i].name, strlen(r->players.rows[i].name) + 1);
    return hash;
}

static bool can_take_over(const arena *a, const rules *fresh) {
    if (fingerprint_of(fresh) != fingerprint_of(a->rules)) {
        report_error(a, a->def.scene, "the map and the players' names cannot change while the arena runs");
        return false;
    }
    EACH_ACTOR (who, a) {
        if (!who->type || FIND_ROW(fresh->monsters, who->type->row.id)) continue;
        char message[128];
        (void)snprintf(message, sizeof message, "monster %d is in use, so it cannot be taken out of the table",
                       who->type->row.id);
        report_error(a, a->def.scene, message);
        return false;
    }
    return true;
}

/* Units keep their keys, and carry on with whatever they were running that still exists. */
static void replace_trees(arena *a, const rules *fresh) {
    for (const brain *was = a->rules->brains.rows; was < a->rules->brains.rows + a->rules->brains.count; was++)
        for (const brain *is = fresh->brains.rows; is < fresh->brains.rows + fresh->brains.count; is++)
            if (strcmp(was->path, is->path) == 0) larch_replace_program(a->world, was->program, is->program);
}

/* It keeps its share of health. */
static void take_new_health(const arena *a, actor *who) {
    int32_t full = stats_of(a, who)->hp;
    who->hp = (int32_t)(((int64_t)who->hp * full + who->full_hp - 1) / who->full_hp);
    who->full_hp = full;
}

static void take_new_keys(arena *a, const actor *monster, const brain *old_brain) {
    settings values = keys_for(monster);
    if (strcmp(old_brain->path, monster->type->brain->path) != 0)
        larch_swap(a->world, monster->unit, monster->type->brain->program, values.rows, values.count);
    else
        for (size_t i = 0; i < values.count; i++)
            larch_set(a->world, monster->unit, values.rows[i].key, values.rows[i].value);
    free(values.rows);
}

/* A monster whose spawn point is gone lives on, and is not replaced. */
static void follow_new_rules(arena *a, actor *who) {
    const monster_type *old_type = who->type;
    if (who->type) who->type = FIND_ROW(a->rules->monsters, who->type->row.id);
    if (who->point) who->point = FIND_ROW(a->rules->spawn_points, who->point->row.id);
    if (who->type && is_wild(who)) who->rank = who->type->rank;
    take_new_health(a, who);
    if (old_type && who->presence == HERE) take_new_keys(a, who, old_type->brain);
}

bool arena_reload(arena *a) {
    return watch_sees_change(&a->watch) && arena_read_again(a);
}

bool arena_read_again(arena *a) {
    rules *old = a->rules, *fresh = read_watched_rules(a);
    if (!fresh || !can_take_over(a, fresh)) {
        free_rules(fresh);
        return false;
    }
    replace_trees(a, fresh);
    a->rules = fresh;
    EACH_ACTOR (who, a)
        if (who->presence != VACANT) follow_new_rules(a, who);
    count_populations(a);
    carry_out_commands(a); /* those of halted branches */
    free_rules(old);
    return true;
}
