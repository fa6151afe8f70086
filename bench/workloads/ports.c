/* ports.json, and the same archer calling the game's functions directly. */
#include "harness.h"

#include <math.h>

/* ---- The game, which both sides call ---- */

enum { SHOOT = 1, MOVE, MOVE_TICKS = 3 };

typedef struct stats {
    larch_vector position;
    float sight, power, speed;
    int32_t arrows;
} stats;

/* What the game keeps for itself: the nearest creature, from its own search. */
typedef struct body {
    wl_effects effects;
    larch_entity nearest;
    larch_vector nearest_at;
    int32_t nearest_team;
} body;

static stats look_again(const game *g, uint32_t u, body *b) {
    b->nearest = 1 + draw(g, u, 1) % g->count;
    b->nearest_at = (larch_vector){draw_float(g, u, 2, 30), draw_float(g, u, 3, 2), draw_float(g, u, 4, 30)};
    b->nearest_team = draw(g, u, 5) % 4 != 0;
    return (stats){{draw_float(g, u, 6, 30), 0, draw_float(g, u, 7, 30)},
                   8 + draw_float(g, u, 8, 12),
                   5 + draw_float(g, u, 9, 10),
                   1 + draw_float(g, u, 10, 3),
                   (int32_t)(draw(g, u, 11) % 6)};
}

static inline void note_vector(wl_effects *effects, larch_vector v) {
    note_float(effects, v.x);
    note_float(effects, v.y);
    note_float(effects, v.z);
}

static inline bool sees(const body *b, larch_vector from, float radius, int32_t team, float *distance) {
    float x = b->nearest_at.x - from.x, y = b->nearest_at.y - from.y, z = b->nearest_at.z - from.z;
    *distance = sqrtf(x * x + y * y + z * z);
    return b->nearest_team == team && *distance < radius;
}

static inline larch_vector aim(larch_vector from, larch_vector at, float lift) {
    return (larch_vector){at.x - from.x, at.y - from.y + lift, at.z - from.z};
}

static inline void shoot(body *b, larch_entity target, larch_vector direction, float damage, int32_t arrows) {
    wl_act(&b->effects, SHOOT);
    wl_act(&b->effects, (uint32_t)target);
    note_vector(&b->effects, direction);
    note_float(&b->effects, damage);
    wl_act(&b->effects, (uint32_t)arrows);
}

/* The unit's digest serves as its dice. */
static inline larch_vector pick_spot(const body *b, larch_vector around, float radius) {
    float x = (float)(b->effects.digest & 0xff) / 128 - 1, z = (float)(b->effects.digest >> 8 & 0xff) / 128 - 1;
    return (larch_vector){around.x + x * radius, around.y, around.z + z * radius};
}

static inline bool move_to(body *b, uint8_t *step, larch_vector goal, float speed, float tolerance) {
    note_vector(&b->effects, goal);
    note_float(&b->effects, speed);
    note_float(&b->effects, tolerance);
    return carry_on(&b->effects, MOVE, step, MOVE_TICKS);
}

/* ---- By hand ---- */

typedef struct archer {
    body body;
    stats stats;
    larch_vector spot;
    uint8_t chase, wander;
} archer;

static inline void think(archer *a) {
    body *b = &a->body;
    const stats *s = &a->stats;
    float range;
    if (sees(b, s->position, s->sight * 1.5f, 1, &range)) {
        if (range < 14 && s->arrows > 0) {
            shoot(b, b->nearest, aim(s->position, b->nearest_at, 0.25f), s->power * (1 - range / 40), s->arrows);
            stop(&b->effects, MOVE, &a->chase);
        } else
            move_to(b, &a->chase, b->nearest_at, s->speed * 1.5f, 2);
        stop(&b->effects, MOVE, &a->wander);
    } else {
        stop(&b->effects, MOVE, &a->chase);
        if (!a->wander) a->spot = pick_spot(b, s->position, 8);
        move_to(b, &a->wander, a->spot, s->speed, 0.5f);
    }
}

static void churn_archers(game *g) {
    archer *all = g->records;
    for (uint32_t u = 0; u < g->count; u++)
        if (churns(g, u)) all[u].stats = look_again(g, u, &all[u].body);
}

static void archers_think(game *g) {
    for (archer *each = g->records, *end = each + g->count; each < end; each++) think(each);
}

/* ---- Larch ---- */

static inline body *body_of(const larch_call *call) {
    return (body *)larch_context(call) + larch_user(call);
}

static const larch_port_def find_ports[] = {{"from", LARCH_VECTOR},
                                            {"radius", LARCH_FLOAT},
                                            {"team", LARCH_INT},
                                            {"target", LARCH_ENTITY, LARCH_OUT},
                                            {"at", LARCH_VECTOR, LARCH_OUT},
                                            {"distance", LARCH_FLOAT, LARCH_OUT},
                                            {0}};

static larch_status tick_find(larch_call *call) {
    enum { FROM, RADIUS, TEAM, TARGET, AT, DISTANCE };
    const body *b = body_of(call);
    float distance;
    if (!sees(b, larch_in_vector(call, FROM), larch_in_float(call, RADIUS), larch_in_int(call, TEAM), &distance))
        return LARCH_FAILURE;
    larch_out_entity(call, TARGET, b->nearest);
    larch_out_vector(call, AT, b->nearest_at);
    larch_out_float(call, DISTANCE, distance);
    return LARCH_SUCCESS;
}

static const larch_port_def aim_ports[] = {
    {"from", LARCH_VECTOR}, {"at", LARCH_VECTOR}, {"lift", LARCH_FLOAT}, {"direction", LARCH_VECTOR, LARCH_OUT}, {0}};

static larch_status tick_aim(larch_call *call) {
    enum { FROM, AT, LIFT, DIRECTION };
    larch_out_vector(call, DIRECTION,
                     aim(larch_in_vector(call, FROM), larch_in_vector(call, AT), larch_in_float(call, LIFT)));
    return LARCH_SUCCESS;
}

static const larch_port_def shoot_ports[] = {
    {"target", LARCH_ENTITY}, {"direction", LARCH_VECTOR}, {"damage", LARCH_FLOAT}, {"arrows", LARCH_INT}, {0}};

static larch_status tick_shoot(larch_call *call) {
    enum { TARGET, DIRECTION, DAMAGE, ARROWS };
    shoot(body_of(call), larch_in_entity(call, TARGET), larch_in_vector(call, DIRECTION), larch_in_float(call, DAMAGE),
          larch_in_int(call, ARROWS));
    return LARCH_SUCCESS;
}

static const larch_port_def pick_ports[] = {
    {"around", LARCH_VECTOR}, {"radius", LARCH_FLOAT}, {"spot", LARCH_VECTOR, LARCH_OUT}, {0}};

static larch_status tick_pick(larch_call *call) {
    enum { AROUND, RADIUS, SPOT };
    larch_out_vector(call, SPOT, pick_spot(body_of(call), larch_in_vector(call, AROUND), larch_in_float(call, RADIUS)));
    return LARCH_SUCCESS;
}

static const larch_port_def move_ports[] = {
    {"goal", LARCH_VECTOR}, {"speed", LARCH_FLOAT}, {"tolerance", LARCH_FLOAT, .default_value = "0.5"}, {0}};

static larch_status tick_move(larch_call *call) {
    enum { GOAL, SPEED, TOLERANCE };
    progress *state = larch_state(call);
    bool arrived = move_to(body_of(call), &state->step, larch_in_vector(call, GOAL), larch_in_float(call, SPEED),
                           larch_in_float(call, TOLERANCE));
    return arrived ? LARCH_SUCCESS : LARCH_RUNNING;
}

static void halt_move(larch_call *call) {
    note_halt(&body_of(call)->effects, MOVE);
}

/* ---- The same as batch leaves ---- */

/* NOLINTBEGIN(bugprone-macro-parentheses): `lane` is declared */
#define EACH_UNIT(lane) \
    for (larch_lanes rest = call->lanes, lane; rest && (lane = larch_lowest_lane(rest), true); rest &= rest - 1)
/* NOLINTEND(bugprone-macro-parentheses) */

static larch_results tick_find_batch(larch_call *call) {
    enum { FROM, RADIUS, TEAM, TARGET, AT, DISTANCE };
    const body *bodies = larch_context(call);
    const uint64_t *users = larch_user_column(call);
    larch_vectors from = larch_in_vectors(call, FROM);
    larch_floats radius = larch_in_floats(call, RADIUS);
    larch_ints team = larch_in_ints(call, TEAM);
    larch_entity *target = larch_out_entities(call, TARGET);
    larch_vector *at = larch_out_vectors(call, AT);
    float *distance = larch_out_floats(call, DISTANCE);
    larch_lanes found = 0;
    EACH_UNIT (lane) {
        const body *b = &bodies[users[lane]];
        float range;
        if (!sees(b, larch_vector_at(from, lane), larch_float_at(radius, lane), larch_int_at(team, lane), &range))
            continue;
        target[lane] = b->nearest;
        at[lane] = b->nearest_at;
        distance[lane] = range;
        found |= (larch_lanes)1 << lane;
    }
    for (int port = TARGET; port <= DISTANCE; port++) larch_wrote(call, port, found);
    return (larch_results){found};
}

static larch_results tick_aim_batch(larch_call *call) {
    enum { FROM, AT, LIFT, DIRECTION };
    larch_vectors from = larch_in_vectors(call, FROM), at = larch_in_vectors(call, AT);
    larch_floats lift = larch_in_floats(call, LIFT);
    larch_vector *direction = larch_out_vectors(call, DIRECTION);
    EACH_UNIT (lane)
        direction[lane] = aim(larch_vector_at(from, lane), larch_vector_at(at, lane), larch_float_at(lift, lane));
    larch_wrote(call, DIRECTION, call->lanes);
    return (larch_results){call->lanes};
}

static larch_results tick_shoot_batch(larch_call *call) {
    enum { TARGET, DIRECTION, DAMAGE, ARROWS };
    body *bodies = larch_context(call);
    const uint64_t *users = larch_user_column(call);
    larch_entities target = larch_in_entities(call, TARGET);
    larch_vectors direction = larch_in_vectors(call, DIRECTION);
    larch_floats damage = larch_in_floats(call, DAMAGE);
    larch_ints arrows = larch_in_ints(call, ARROWS);
    EACH_UNIT (lane)
        shoot(&bodies[users[lane]], larch_entity_at(target, lane), larch_vector_at(direction, lane),
              larch_float_at(damage, lane), larch_int_at(arrows, lane));
    return (larch_results){call->lanes};
}

static larch_results tick_pick_batch(larch_call *call) {
    enum { AROUND, RADIUS, SPOT };
    const body *bodies = larch_context(call);
    const uint64_t *users = larch_user_column(call);
    larch_vectors around = larch_in_vectors(call, AROUND);
    larch_floats radius = larch_in_floats(call, RADIUS);
    larch_vector *spot = larch_out_vectors(call, SPOT);
    EACH_UNIT (lane)
        spot[lane] = pick_spot(&bodies[users[lane]], larch_vector_at(around, lane), larch_float_at(radius, lane));
    larch_wrote(call, SPOT, call->lanes);
    return (larch_results){call->lanes};
}

static larch_results tick_move_batch(larch_call *call) {
    enum { GOAL, SPEED, TOLERANCE };
    body *bodies = larch_context(call);
    const uint64_t *users = larch_user_column(call);
    progress *states = larch_state_column(call);
    larch_vectors goal = larch_in_vectors(call, GOAL);
    larch_floats speed = larch_in_floats(call, SPEED), tolerance = larch_in_floats(call, TOLERANCE);
    larch_lanes arrived = 0;
    EACH_UNIT (lane)
        arrived |= (larch_lanes)move_to(&bodies[users[lane]], &states[lane].step, larch_vector_at(goal, lane),
                                        larch_float_at(speed, lane), larch_float_at(tolerance, lane))
                   << lane;
    return (larch_results){arrived, call->lanes & ~arrived};
}

static void open_archers(game *g) {
    static const leaf leaves[] = {{"FindTarget", tick_find, tick_find_batch, NULL, find_ports, LARCH_CONDITION},
                                  {"Aim", tick_aim, tick_aim_batch, NULL, aim_ports},
                                  {"Shoot", tick_shoot, tick_shoot_batch, NULL, shoot_ports},
                                  {"PickSpot", tick_pick, tick_pick_batch, NULL, pick_ports},
                                  {"MoveTo", tick_move, tick_move_batch, halt_move, move_ports},
                                  {0}};
    open_brain(g, leaves, BENCH_FOLDER "/workloads/ports.json");
}

static void churn_stats(game *g) {
    larch_key position = larch_key_named("position"), sight = larch_key_named("sight"),
              power = larch_key_named("power"), speed = larch_key_named("speed"), arrows = larch_key_named("arrows");
    for (uint32_t u = 0; u < g->count; u++) {
        if (!churns(g, u)) continue;
        stats fresh = look_again(g, u, (body *)g->records + u);
        larch_set_vector(g->world, g->units[u], position, fresh.position);
        larch_set_float(g->world, g->units[u], sight, fresh.sight);
        larch_set_float(g->world, g->units[u], power, fresh.power);
        larch_set_float(g->world, g->units[u], speed, fresh.speed);
        larch_set_int(g->world, g->units[u], arrows, fresh.arrows);
    }
}

const workload ports_workload = {
    "ports",
    .by_hand = {sizeof(archer), NULL, churn_archers, archers_think},
    .larch = {sizeof(body), open_archers, churn_stats, step_world},
};
