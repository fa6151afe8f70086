/* Bringing monsters onto the map, and taking them off it. A dead monster counts toward its spawn point until the
 * point's interval has passed, which is all that it takes to keep to the count and the interval. */
#include "game.h"

enum { RANDOM_TRIES = 16, SUMMON_WITHIN = 2 };

static int32_t *population_of(const arena *a, const spawn_point *point) {
    return &a->population[point - a->rules->spawn_points.rows];
}

void count_populations(arena *a) {
    free(a->population);
    a->population = allocate(a->rules->spawn_points.count, sizeof *a->population);
    EACH_ACTOR (who, a)
        if (who->point) ++*population_of(a, who->point);
}

/* ---- Coming ---- */

/* Tries a few cells at random and then, if `thorough`, all the others. */
static bool find_free_cell(arena *a, cell centre, int32_t radius, bool thorough, cell *found) {
    area around = area_around(&a->rules->map, centre, radius);
    uint32_t width = (uint32_t)(around.high.x - around.low.x + 1), index = 0;
    uint32_t cells = width * (uint32_t)(around.high.y - around.low.y + 1);
    for (uint32_t try = 0; try < RANDOM_TRIES + (thorough ? cells : 0); try++) {
        index = try < RANDOM_TRIES ? random_below(a, cells) : (index + 1) % cells;
        *found = (cell){around.low.x + (int32_t)(index % width), around.low.y + (int32_t)(index / width)};
        if (is_walkable(&a->rules->map, *found) && !grid_is_occupied(&a->grid, *found)) return true;
    }
    return false;
}

settings keys_for(const actor *monster) {
    const monster_type *type = monster->type;
    LIST_OF(larch_setting) values = {0};
    for (size_t i = 0; i < type->keys.count; i++) APPEND(values, type->keys.rows[i]);
    if (monster->point && monster->point->type == type)
        for (size_t i = 0; i < monster->point->keys.count; i++) APPEND(values, monster->point->keys.rows[i]);
    larch_key master = larch_find_key(type->brain->program, "master");
    if (monster->master && master.id) APPEND(values, (larch_setting){master, larch_entity_value(monster->master)});
    return (settings){values.items, values.count};
}

/* The values go in with the spawn, so that the brain's `add` handler sees them. */
static void give_brain(arena *a, actor *monster) {
    settings values = keys_for(monster);
    larch_unit_def def = {monster->type->brain->program, .user = monster->id, .values = values.rows,
                          .value_count = values.count};
    monster->unit = larch_spawn(a->world, &def);
    free(values.rows);
}

static actor *spawn(arena *a, const monster_type *type, cell at, const spawn_point *point, larch_entity master) {
    actor *monster = add_actor(a, master ? RANK_SUMMON : type->rank, at, type->stats.hp);
    if (!monster) return NULL;
    monster->type = type;
    monster->point = point;
    monster->master = master;
    a->counters.spawns++;
    ANNOUNCE(a, monster, "spawn", TEXT("rank", rank_names[monster->rank]), NUMBER("level", type->stats.level),
             NUMBER("x", at.x), NUMBER("y", at.y), TEXT("brain", larch_describe(type->brain->program)->brain),
             NUMBER("point", point ? point->row.id : 0));
    if (point && type->rank == RANK_BOSS) ANNOUNCE(a, monster, "boss", TEXT("channel", point->channel));
    give_brain(a, monster);
    return monster;
}

void fill_spawn_points(arena *a) {
    bool thorough = a->frame % FRAMES_A_SECOND == 0; /* a point with no free cell is searched only once a second */
    for (size_t i = 0; i < a->rules->spawn_points.count; i++) {
        const spawn_point *point = &a->rules->spawn_points.rows[i];
        cell at;
        while (a->population[i] < point->count && find_free_cell(a, point->at, point->radius, thorough, &at) &&
               spawn(a, point->type, at, point, 0))
            a->population[i]++;
    }
}

void spawn_summon(arena *a, larch_entity master, const monster_type *type) {
    cell at;
    const actor *summon = find_free_cell(a, find_actor(a, master)->at, SUMMON_WITHIN, true, &at)
                              ? spawn(a, type, at, NULL, master)
                              : NULL;
    if (summon) find_actor(a, master)->role.summon = summon->id;
}

/* ---- Going ---- */

static void take_off_the_map(arena *a, actor *monster) {
    if (monster->presence != HERE) return;
    larch_despawn(a->world, monster->unit);
    carry_out_commands(a); /* those of its `remove` handler, while it is still there */
    announce(a, monster, "vanish", NULL);
    set_presence(a, monster, GONE);
}

static void give_up_place(arena *a, actor *monster) {
    if (monster->point) --*population_of(a, monster->point);
    monster->point = NULL;
}

void remove_monster(arena *a, actor *monster) {
    take_off_the_map(a, monster);
    give_up_place(a, monster);
    set_presence(a, monster, VACANT);
    *monster = (actor){.id = monster->id};
}

/* Nothing goes in the frame of its death, so the brain always gets to tick once more. */
void age_corpse(arena *a, actor *monster) {
    frame_number age = a->frame - monster->died_at;
    if (age == 0) return;
    if (age >= frames_in(monster->type->corpse_time)) take_off_the_map(a, monster);
    if (monster->point && age >= frames_in(monster->point->respawn_ms)) give_up_place(a, monster);
    if (monster->presence == GONE && !monster->point) remove_monster(a, monster);
}

void arena_restart(arena *a) {
    EACH_ACTOR (who, a)
        if (who->type && !(who->point && who->point->outlasts_restart)) remove_monster(a, who);
    fill_spawn_points(a);
    carry_out_commands(a);
}
