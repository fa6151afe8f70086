/* What a unit knows of itself and of others, and what it lets the game know. */
#include "kit/kit.h"

#include <math.h>

float larch_kit_distance(const larch_call *call, larch_vector a, larch_vector b) {
    const larch_host *host = host_of(call);
    if (host->distance) return host->distance(host->context, a, b);
    float x = a.x - b.x, y = a.y - b.y, z = a.z - b.z;
    return sqrtf(x * x + y * y + z * z);
}

static larch_status sense_self(larch_call *call) {
    enum { POSITION, HEALTH, DEAD, STUNNED, CASTING, HIDDEN, CAN_MOVE };
    larch_body self;
    if (!look_at_self(call, &self)) return LARCH_FAILURE;
    larch_out_vector(call, POSITION, self.position);
    larch_out_float(call, HEALTH, self.health);
    larch_out_bool(call, DEAD, self.traits & LARCH_DEAD);
    larch_out_bool(call, STUNNED, self.traits & LARCH_STUNNED);
    larch_out_bool(call, CASTING, self.traits & LARCH_CASTING);
    larch_out_bool(call, HIDDEN, self.traits & LARCH_HIDDEN);
    larch_out_bool(call, CAN_MOVE, !(self.traits & (LARCH_DEAD | LARCH_STUNNED | LARCH_ROOTED)));
    return LARCH_SUCCESS;
}

static larch_status observe(larch_call *call) {
    enum { WHO, POSITION, DISTANCE, MOVING, TARGET };
    larch_body self, other;
    if (!larch_has(call, WHO) || !look_at_both(call, &self, larch_in_entity(call, WHO), &other)) return LARCH_FAILURE;
    larch_out_vector(call, POSITION, other.position);
    larch_out_float(call, DISTANCE, larch_kit_distance(call, self.position, other.position));
    larch_out_bool(call, MOVING, other.traits & LARCH_MOVING);
    larch_out(call, TARGET, other.has_target ? larch_entity_value(other.target) : larch_none_value());
    return LARCH_SUCCESS;
}

static void tell(const larch_call *call, const char *what) {
    if (host_of(call)->report) host_of(call)->report(host_of(call)->context, larch_user(call), what);
}

static larch_status set_state(larch_call *call) {
    enum { TO, STATE };
    int32_t to = larch_in_enum(call, TO);
    if (larch_has(call, STATE) && larch_in_enum(call, STATE) == to) return LARCH_SUCCESS;
    larch_out_enum(call, STATE, to);
    const larch_type_info *states = larch_port_type(call, TO);
    for (uint32_t i = 0; i < states->count; i++)
        if (states->members[i].value == to) tell(call, states->members[i].name);
    return LARCH_SUCCESS;
}

static larch_status report(larch_call *call) {
    tell(call, larch_in_string(call, 0));
    return LARCH_SUCCESS;
}

const larch_leaf_def larch_kit_senses[] = {
    {"SenseSelf", LARCH_CONDITION,
     .description = "Reads the unit's own body into keys. Fails if the game no longer has it.",
     .ports = PORTS(OUTPUT("position", VECTOR, "Where it is."), OUTPUT("health", FLOAT, "From 0 to 1."),
                    OUTPUT("dead", BOOL, "It is dead."), OUTPUT("stunned", BOOL, "It can do nothing."),
                    OUTPUT("casting", BOOL, "It is in the middle of a skill."), OUTPUT("hidden", BOOL, "It is hiding."),
                    OUTPUT("can_move", BOOL, "It is not dead, stunned or rooted.")),
     .tick = sense_self},
    {"Observe", LARCH_CONDITION,
     .description = "Reads another entity into keys. Fails if that is none, gone or in another scene.",
     .ports = PORTS(OPTIONAL("who", ENTITY, "The entity."), OUTPUT("position", VECTOR, "Where it is."),
                    OUTPUT("distance", FLOAT, "How far that is."), OUTPUT("moving", BOOL, "It is moving."),
                    {"target", LARCH_ENTITY, LARCH_OUT, NULL, "What it is attacking, or none.", .optional = true}),
     .tick = observe},
    {"SetState", LARCH_CONDITION,
     .description = "Writes the state and, if that changes it, tells the game. Always succeeds.",
     .ports = PORTS({"to", LARCH_ENUM, LARCH_IN, NULL, "The new state.", "State"},
                    {"state", LARCH_ENUM, LARCH_INOUT, "{@state}", "The key that holds it.", "State", true}),
     .tick = set_state},
    {"Report", LARCH_CONDITION, .description = "Tells the game something for its logs and counters. Always succeeds.",
     .ports = PORTS(INPUT("what", STRING, NULL, "Such as `stuck`.")), .tick = report},
    {0},
};

static void distance_to(larch_call *call) {
    larch_body self, other;
    bool there = larch_has(call, 0) && look_at_both(call, &self, larch_in_entity(call, 0), &other);
    larch_return(call, larch_float_value(there ? larch_kit_distance(call, self.position, other.position) : INFINITY));
}

static void distance_between(larch_call *call) {
    larch_return(call, larch_float_value(larch_kit_distance(call, larch_in_vector(call, 0), larch_in_vector(call, 1))));
}

const larch_function_def larch_kit_functions[] = {
    {"distance_to",
     .description = "How far an entity is from the unit; infinity if it is none, gone or in another scene.",
     .parameters = PORTS({"who", LARCH_ENTITY, .optional = true}), .result = {.type = LARCH_FLOAT},
     .call = distance_to},
    {"distance_between", .description = "The distance between two points, as the game measures it.",
     .parameters = PORTS({"from", LARCH_VECTOR}, {"to", LARCH_VECTOR}), .result = {.type = LARCH_FLOAT},
     .call = distance_between},
    {0},
};
