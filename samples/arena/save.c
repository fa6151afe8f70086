/* Saving and resuming. Larch's snapshot holds the brains, and the game's own state rides along in a section of it.
 * One set of functions both writes and reads that section, so the two cannot drift apart. */
#include "game.h"

static const char section_tag[] = "arena.state.1";

typedef struct archive {
    bool reading, broken;
    LIST_OF(unsigned char) written;
    const unsigned char *next, *end;
    const char *mismatch; /* why a sound save does not fit the scene */
} archive;

/* Writes `number` and gives it back, or gives the next one read. Seven bits go in a byte, lowest first. */
static uint64_t pass(archive *ar, uint64_t number) {
    if (!ar->reading) {
        uint64_t rest = number;
        for (; rest >= 0x80; rest >>= 7) APPEND(ar->written, (unsigned char)(rest | 0x80));
        APPEND(ar->written, (unsigned char)rest);
        return number;
    }
    number = 0;
    for (int shift = 0; shift < 64 && ar->next < ar->end; shift += 7) {
        number |= (uint64_t)(*ar->next & 0x7F) << shift;
        if (*ar->next++ < 0x80) return number;
    }
    ar->broken = true;
    return 0;
}

/* For a count, an index or an enum. */
static uint32_t pass_below(archive *ar, uint64_t number, uint32_t bound) {
    number = pass(ar, number);
    ar->broken |= number >= bound;
    return number < bound ? (uint32_t)number : 0;
}

static void pass_id(archive *ar, larch_entity *id) {
    *id = pass(ar, *id);
}

static void pass_long(archive *ar, int64_t *number) {
    *number = (int64_t)pass(ar, (uint64_t)*number);
}

static void pass_int(archive *ar, int32_t *number) {
    *number = (int32_t)pass(ar, (uint32_t)*number);
}

static void pass_unsigned(archive *ar, uint32_t *number) {
    *number = (uint32_t)pass(ar, *number);
}

static void pass_cell(archive *ar, cell *c) {
    pass_int(ar, &c->x);
    pass_int(ar, &c->y);
}

/* ---- Actors ---- */

static void pass_walk(archive *ar, walk *w) {
    pass_cell(ar, &w->goal);
    pass_int(ar, &w->progress);
    w->path.length = (int32_t)pass_below(ar, (uint64_t)w->path.length, PATH_STEPS + 1);
    for (int32_t i = 0; i < w->path.length; i++)
        w->path.directions[i] = (uint8_t)pass_below(ar, w->path.directions[i], DIRECTIONS);
}

static void pass_claim(archive *ar, claim *c) {
    pass_id(ar, &c->owner);
    pass_long(ar, &c->until);
    pass_long(ar, &c->first_blow);
    c->taken = pass(ar, c->taken);
    c->count = (int32_t)pass_below(ar, (uint64_t)c->count, MOST_CONTRIBUTORS + 1);
    for (int32_t i = 0; i < c->count; i++) {
        pass_id(ar, &c->contributors[i].player);
        pass_long(ar, &c->contributors[i].damage);
    }
}

static void pass_role(archive *ar, role *r) {
    pass_long(ar, &r->script_began);
    pass_long(ar, &r->next_blow);
    pass_long(ar, &r->left_at);
    pass_long(ar, &r->back_at);
    pass_int(ar, &r->next_step);
    r->task = (verb)pass_below(ar, r->task, VERB_COUNT);
    pass_int(ar, &r->quarry_type);
    pass_int(ar, &r->blows_left);
    pass_int(ar, &r->threat);
    r->loots = pass(ar, r->loots);
    pass_id(ar, &r->summon);
}

static void pass_monster(archive *ar, const rules *r, actor *who) {
    who->type = FIND_ROW(r->monsters, (int32_t)pass(ar, who->type ? (uint64_t)who->type->row.id : 0));
    who->point = FIND_ROW(r->spawn_points, (int32_t)pass(ar, who->point ? (uint64_t)who->point->row.id : 0));
    if (!who->type) ar->mismatch = "the save has a monster that the table lacks";
    who->state = (state)pass_below(ar, who->state, STATE_COUNT);
    pass_unsigned(ar, &who->unit.index);
    pass_unsigned(ar, &who->unit.generation);
    pass_unsigned(ar, &who->last_order_given);
    pass_id(ar, &who->master);
    pass_int(ar, &who->casting);
    pass_long(ar, &who->cast_lands_at);
    for (size_t i = 0; i < MOST_SKILLS; i++) pass_long(ar, &who->skill_ready_at[i]);
    pass_claim(ar, &who->claim);
}

static void pass_actor(archive *ar, const rules *r, actor *who) {
    pass_id(ar, &who->id);
    who->presence = (presence)pass_below(ar, who->presence, GONE + 1);
    if (who->presence == VACANT) return;
    who->rank = (rank)pass_below(ar, who->rank, RANK_COUNT);
    pass_cell(ar, &who->at);
    pass_cell(ar, &who->facing);
    pass_int(ar, &who->hp);
    pass_int(ar, &who->full_hp);
    pass_unsigned(ar, &who->order);
    pass_id(ar, &who->target);
    pass_long(ar, &who->stunned_until);
    pass_long(ar, &who->rooted_until);
    pass_long(ar, &who->hidden_until);
    pass_long(ar, &who->died_at);
    pass_walk(ar, &who->walk);
    if (who->rank == RANK_PLAYER)
        pass_role(ar, &who->role);
    else
        pass_monster(ar, r, who);
    ar->broken |= !is_walkable(&r->map, who->at) || who->full_hp <= 0;
}

/* ---- The whole ---- */

static void pass_counters(archive *ar, counters *c) {
    int64_t *all[] = {&c->spawns,    &c->kills, &c->frames_to_kill, &c->skills,       &c->stuck,
                      &c->no_target, &c->gold,  &c->items,          &c->player_deaths};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) pass_long(ar, all[i]);
    for (size_t i = 0; i < STATE_COUNT; i++) pass_long(ar, &c->entered[i]);
}

static void pass_news(archive *ar, news *n) {
    n->kind = (news_kind)pass_below(ar, n->kind, HEALING_SEEN + 1);
    pass_id(ar, &n->to);
    pass_id(ar, &n->by);
    pass_id(ar, &n->patient);
    pass_long(ar, &n->amount);
}

static void pass_game(archive *ar, arena *a) {
    uint64_t fingerprint = fingerprint_of(a->rules);
    if (pass(ar, fingerprint) != fingerprint) {
        ar->mismatch = "the save is of a scene with another map or other players";
        return;
    }
    pass_long(ar, &a->frame);
    a->random = pass(ar, a->random);
    pass_counters(ar, &a->counters);
    for (size_t i = 0, count = pass_below(ar, a->actors.count, SLOTS); i < count && !ar->broken; i++) {
        if (ar->reading) APPEND(a->actors, (actor){0});
        pass_actor(ar, a->rules, &a->actors.items[i]);
    }
    for (size_t i = 0, count = pass(ar, a->news.count); i < count && !ar->broken; i++) {
        if (ar->reading) APPEND(a->news, (news){0});
        pass_news(ar, &a->news.items[i]);
    }
}

bool arena_save(arena *a, larch_snapshot *snapshot) {
    archive ar = {.reading = false};
    pass_game(&ar, a);
    larch_section own = {section_tag, {ar.written.items, ar.written.count}};
    bool saved = larch_save_world(a->world, &own, 1, snapshot);
    free(ar.written.items);
    return saved;
}

/* Gives what is wrong, or null. */
static const char *restore_game(arena *a) {
    larch_bytes own;
    if (!larch_find_section(a->def.saved, section_tag, &own)) return "this is no save of the arena, or it is damaged";
    archive ar = {.reading = true, .next = own.data, .end = (const unsigned char *)own.data + own.size};
    pass_game(&ar, a);
    if (ar.mismatch) return ar.mismatch;
    if (ar.broken || a->actors.count < a->rules->players.count) return "the save is damaged";
    EACH_ACTOR (who, a)
        if (who->presence == HERE) grid_add(&a->grid, who->id, who->at);
    count_populations(a);
    return NULL;
}

static bool restore_brains(arena *a) {
    size_t count = a->rules->brains.count;
    const larch_program **programs = allocate(count, sizeof *programs);
    for (size_t i = 0; i < count; i++) programs[i] = a->rules->brains.rows[i].program;
    bool restored = larch_restore_world(a->world, &(larch_restore_def){a->def.saved, programs, count});
    free(programs);
    return restored;
}

/* The world is still empty, so the game can come first. A brain that has changed since may then halt into it. */
bool resume(arena *a) {
    const char *problem = restore_game(a);
    if (!problem && !restore_brains(a)) problem = "the save's brains cannot be restored";
    if (problem)
        report_error(a, a->def.save_name, problem);
    else
        carry_out_commands(a);
    return !problem;
}
