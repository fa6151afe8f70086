/* Where the game meets the kit. Questions are answered from the game's state. Commands are only queued, so that state
 * stands still while the brains think, and Larch may tick them 64 at a time. */
#include "game.h"

#include <math.h>
#include <string.h>

enum { THIS_SCENE, ANOTHER_SCENE };

/* Trees may work out any point, so it is first brought within what an int holds. */
static int32_t nearest_whole(float number) {
    if (!(number > -2 * LARGEST_MAP)) return -2 * LARGEST_MAP;
    if (!(number < 2 * LARGEST_MAP)) return 2 * LARGEST_MAP;
    return (int32_t)(number < 0 ? number - 0.5f : number + 0.5f);
}

static cell cell_at(larch_vector point) {
    return (cell){nearest_whole(point.x), nearest_whole(point.y)};
}

static larch_vector point_at(cell c) {
    return (larch_vector){(float)c.x, (float)c.y, 0};
}

/* ---- Questions ---- */

static uint32_t traits_of(const arena *a, const actor *who, const actor *viewer) {
    uint32_t traits = 0;
    if (is_wild(who) != is_wild(viewer)) traits |= LARCH_ENEMY;
    if (who->hp == 0) traits |= LARCH_DEAD;
    if (who->order) traits |= LARCH_MOVING;
    if (who->casting) traits |= LARCH_CASTING;
    if (a->frame < who->stunned_until) traits |= LARCH_STUNNED;
    if (a->frame < who->rooted_until) traits |= LARCH_ROOTED;
    if (a->frame < who->hidden_until) traits |= LARCH_HIDDEN;
    return traits;
}

static bool look(void *context, larch_entity viewer_id, larch_entity entity, larch_body *body) {
    const arena *a = context;
    const actor *viewer = find_actor(a, viewer_id), *who = entity == viewer_id ? viewer : find_actor(a, entity);
    if (!viewer || !who || who->presence == GONE) return false;
    *body = (larch_body){.position = point_at(who->at),
                         .health = (float)who->hp / (float)who->full_hp,
                         .traits = traits_of(a, who, viewer),
                         .type = who->rank,
                         .scene = who->presence == HERE ? THIS_SCENE : ANOTHER_SCENE,
                         .order = who->order,
                         .has_target = who->target != 0,
                         .target = who->target};
    return true;
}

static void neighbours(void *context, larch_entity self, float range, larch_neighbour_fn *found, void *search) {
    const arena *a = context;
    grid_search(&a->grid, find_actor(a, self)->at, nearest_whole(range), found, search);
}

static bool skill_of(void *context, larch_entity self, uint32_t index, larch_skill *answer) {
    const arena *a = context;
    const actor *who = find_actor(a, self);
    if (index >= who->type->skill_count) return false;
    const known_skill *known = &who->type->skills[index];
    *answer = (larch_skill){.id = known->skill->row.id,
                            .probability = known->probability,
                            .range = (float)known->skill->range,
                            .phase = known->phase,
                            .ready = a->frame >= who->skill_ready_at[index]};
    return true;
}

static float distance(void *context, larch_vector from, larch_vector to) {
    (void)context;
    return (float)cells_between(cell_at(from), cell_at(to));
}

static bool find_footing(void *context, larch_entity self, larch_vector *point) {
    (void)self;
    const arena *a = context;
    *point = point_at(cell_at(*point));
    return is_walkable(&a->rules->map, cell_at(*point));
}

/* ---- Commands ---- */

static void queue(arena *a, command c) {
    c.number = a->commands.count;
    APPEND(a->commands, c);
}

/* Each actor numbers its own orders, so the numbers do not depend on the order in which brains tick. */
static larch_order move(void *context, larch_entity self, larch_vector to) {
    actor *who = find_actor(context, self);
    who->last_order_given = who->last_order_given % INT32_MAX + 1;
    queue(context, (command){MOVE, self, .place = cell_at(to), .order = who->last_order_given});
    return who->last_order_given;
}

static void stop(void *context, larch_entity self, larch_order order) {
    queue(context, (command){STOP, self, .order = order});
}

static void attack(void *context, larch_entity self, larch_entity target) {
    queue(context, (command){STRIKE, self, target});
}

static bool cast(void *context, larch_entity self, int32_t skill_id, larch_entity target) {
    queue(context, (command){CAST, self, target, .skill = skill_id});
    return true;
}

static void face(void *context, larch_entity self, larch_vector point) {
    queue(context, (command){FACE, self, .place = cell_at(point)});
}

static void heal(void *context, larch_entity self, float health) {
    queue(context, (command){MEND, self, .health = health > 0 ? fminf(health, 1) : 0});
}

static void teleport(void *context, larch_entity self, larch_vector to) {
    queue(context, (command){TELEPORT, self, .place = cell_at(to)});
}

static void report(void *context, larch_entity self, const char *what) {
    command c = {REPORT, self};
    size_t length = strlen(what);
    if (length >= sizeof c.remark) length = sizeof c.remark - 1;
    while (length && (what[length] & 0xC0) == 0x80) length--; /* never part of a UTF-8 character */
    memcpy(c.remark, what, length);
    queue(context, c);
}

larch_host host_for(arena *a) {
    return (larch_host){.context = a,
                        .defers_commands = true,
                        .look = look,
                        .neighbours = neighbours,
                        .skill = skill_of,
                        .distance = distance,
                        .find_footing = find_footing,
                        .move = move,
                        .stop = stop,
                        .attack = attack,
                        .cast = cast,
                        .face = face,
                        .heal = heal,
                        .teleport = teleport,
                        .report = report};
}
