/* Going places, and choosing where. */
#include "kit/kit.h"

#include <math.h>

/* ---- Walking ---- */

typedef struct journey {
    larch_vector goal, last_place;
    larch_time stuck_at;
    larch_order order;
} journey;

static const larch_state_def journey_fields[] = {LARCH_STATE(journey, goal, LARCH_VECTOR),
                                                 LARCH_STATE(journey, last_place, LARCH_VECTOR),
                                                 LARCH_STATE(journey, stuck_at, LARCH_TIMER),
                                                 LARCH_STATE(journey, order, LARCH_INT),
                                                 {0}};

enum { GOAL, WITHIN, STUCK_MSEC, STRIDE };

static bool same_place(larch_vector a, larch_vector b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static void cancel_own_order(larch_call *call) {
    const journey *own = larch_state(call);
    if (own->order) host_of(call)->stop(host_of(call)->context, larch_user(call), own->order);
}

static larch_status end_journey(larch_call *call, larch_status status) {
    cancel_own_order(call);
    return status;
}

/* Being pushed about on the spot is no progress, and being held is not being stuck. */
static bool is_stuck(larch_call *call, const larch_body *self) {
    journey *own = larch_state(call);
    float stride = larch_has(call, STRIDE) ? larch_in_float(call, STRIDE) : larch_in_float(call, WITHIN) / 2;
    float moved = larch_kit_distance(call, self->position, own->last_place);
    if (larch_is_starting(call) || (moved > 0 && moved >= stride) || (self->traits & (LARCH_ROOTED | LARCH_STUNNED))) {
        own->last_place = self->position;
        own->stuck_at = deadline_from(call, STUCK_MSEC);
    }
    return larch_in_int(call, STUCK_MSEC) > 0 && larch_world_time(call->world) >= own->stuck_at;
}

static larch_status walk(larch_call *call, const larch_body *self, larch_vector goal) {
    journey *own = larch_state(call);
    if (larch_kit_distance(call, self->position, goal) <= larch_in_float(call, WITHIN))
        return end_journey(call, LARCH_SUCCESS);
    if (is_stuck(call, self)) return end_journey(call, LARCH_FAILURE);
    bool held = self->traits & (LARCH_ROOTED | LARCH_STUNNED);
    if (!held && (!own->order || self->order != own->order || !same_place(goal, own->goal))) {
        larch_order fresh = host_of(call)->move(host_of(call)->context, larch_user(call), goal);
        if (!fresh) cancel_own_order(call);
        own->order = fresh;
        own->goal = goal;
    }
    return LARCH_RUNNING;
}

static larch_status move_to(larch_call *call) {
    larch_body self;
    return look_at_self(call, &self) ? walk(call, &self, larch_in_vector(call, GOAL)) : LARCH_FAILURE;
}

static larch_status approach(larch_call *call) {
    larch_body self, other;
    return look_at_both(call, &self, larch_in_entity(call, GOAL), &other) ? walk(call, &self, other.position)
                                                                          : end_journey(call, LARCH_FAILURE);
}

/* ---- At once ---- */

static larch_status stop(larch_call *call) {
    host_of(call)->stop(host_of(call)->context, larch_user(call), 0);
    return LARCH_SUCCESS;
}

static larch_status face(larch_call *call) {
    if (host_of(call)->face) host_of(call)->face(host_of(call)->context, larch_user(call), larch_in_vector(call, 0));
    return LARCH_SUCCESS;
}

static bool can_teleport(larch_call *call) {
    return host_of(call)->teleport != NULL;
}

static larch_status teleport(larch_call *call) {
    host_of(call)->teleport(host_of(call)->context, larch_user(call), larch_in_vector(call, 0));
    return LARCH_SUCCESS;
}

/* ---- Points ---- */

enum { ATTEMPTS = 8 };

/* A point of the disc of radius 1, by drawing from its square until one falls inside. */
static larch_vector random_in_disc(larch_call *call) {
    for (;;) {
        float x = 2 * larch_random_float(call) - 1, y = 2 * larch_random_float(call) - 1;
        if (x * x + y * y <= 1) return host_of(call)->y_is_up ? (larch_vector){x, 0, y} : (larch_vector){x, y, 0};
    }
}

static larch_vector along(larch_vector from, larch_vector way, float distance) {
    return (larch_vector){from.x + way.x * distance, from.y + way.y * distance, from.z + way.z * distance};
}

static bool has_footing(const larch_call *call, larch_vector *point) {
    return !host_of(call)->find_footing || host_of(call)->find_footing(host_of(call)->context, larch_user(call), point);
}

static larch_status random_point_near(larch_call *call) {
    enum { CENTRE, RADIUS, POINT };
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        larch_vector point = along(larch_in_vector(call, CENTRE), random_in_disc(call), larch_in_float(call, RADIUS));
        if (!has_footing(call, &point)) continue;
        larch_out_vector(call, POINT, point);
        return LARCH_SUCCESS;
    }
    return LARCH_FAILURE;
}

/* Straight away first, and then ever more to the side. */
static larch_status point_away_from(larch_call *call) {
    enum { THREAT, DISTANCE, POINT };
    larch_body self;
    if (!look_at_self(call, &self)) return LARCH_FAILURE;
    larch_vector away = along(self.position, larch_in_vector(call, THREAT), -1);
    *(host_of(call)->y_is_up ? &away.y : &away.z) = 0;
    float length = sqrtf(away.x * away.x + away.y * away.y + away.z * away.z),
          distance = larch_in_float(call, DISTANCE);
    larch_vector straight = length > 0 ? along(self.position, away, distance / length) : self.position;
    for (int attempt = length > 0 ? 0 : ATTEMPTS / 2; attempt <= ATTEMPTS; attempt++) {
        larch_vector point = along(straight, random_in_disc(call), distance * (float)attempt / ATTEMPTS);
        if (!has_footing(call, &point)) continue;
        larch_out_vector(call, POINT, point);
        return LARCH_SUCCESS;
    }
    return LARCH_FAILURE;
}

#define JOURNEY_PORTS(goal)                                                                                  \
    PORTS(                                                                                                   \
        goal, INPUT("within", FLOAT, "0.5", "How near is near enough."),                                     \
        INPUT("stuck_msec", INT, "5000", "It fails after this long without getting anywhere; 0 for never."), \
        OPTIONAL("stride", FLOAT, "The shortest move that counts as getting somewhere; by default half of `within`."))

const larch_leaf_def larch_kit_movement[] = {
    {"MoveTo", .description = "Walks to a point, which may change meanwhile. A halt cancels only its own order.",
     .ports = JOURNEY_PORTS(INPUT("point", VECTOR, NULL, "Where to.")), .tick = move_to, .halt = cancel_own_order,
     .state = journey_fields, .state_size = sizeof(journey)},
    {"Approach",
     .description = "Walks after an entity until it is near. Fails if that is gone. A halt cancels only its own order.",
     .ports = JOURNEY_PORTS(INPUT("target", ENTITY, NULL, "Whom.")), .tick = approach, .halt = cancel_own_order,
     .state = journey_fields, .state_size = sizeof(journey)},
    {"Stop", .description = "Cancels the unit's move order, whoever gave it.", .tick = stop},
    {"Face", .description = "Turns toward a point.", .ports = PORTS(INPUT("point", VECTOR, NULL, "Which.")),
     .tick = face},
    {"Teleport", .description = "Jumps to a point. Fails if the game has no teleports.",
     .ports = PORTS(INPUT("point", VECTOR, NULL, "Where to.")), .tick = teleport, .can_start = can_teleport},
    {"RandomPointNear", LARCH_CONDITION,
     .description = "Picks a point where the unit can stand. Fails if eight tries find none.",
     .ports = PORTS(INPUT("centre", VECTOR, NULL, "Around where."), INPUT("radius", FLOAT, NULL, "How far at most."),
                    OUTPUT("point", VECTOR, "The point.")),
     .tick = random_point_near},
    {"PointAwayFrom", LARCH_CONDITION,
     .description = "Picks a point to flee to, where the unit can stand. Fails if it finds none.",
     .ports = PORTS(INPUT("threat", VECTOR, NULL, "Away from where."), INPUT("distance", FLOAT, NULL, "About how far."),
                    OUTPUT("point", VECTOR, "The point.")),
     .tick = point_away_from},
    {0},
};
