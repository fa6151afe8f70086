/* What the kit's files share. */
#ifndef LARCH_KIT_KIT_H
#define LARCH_KIT_KIT_H

#include "larch/blackboard.h"
#include "larch/call.h"
#include "larch/kit.h"
#include "larch/world.h"

/* Each ends with a null name. The access and the context are filled in when they are defined. */
extern const larch_leaf_def larch_kit_senses[], larch_kit_movement[], larch_kit_combat[], larch_kit_search[],
    larch_kit_threat[];
extern const larch_function_def larch_kit_functions[];
extern const larch_record_def larch_kit_ignored_record, larch_kit_threat_record;

#define PORTS(...) ((const larch_port_def[]){__VA_ARGS__, {0}})
#define INPUT(name, type, default_value, description) \
    { name, LARCH_##type, LARCH_IN, default_value, description }
#define OPTIONAL(name, type, description) \
    { name, LARCH_##type, LARCH_IN, NULL, description, .optional = true }
#define OUTPUT(name, type, description) \
    { name, LARCH_##type, LARCH_OUT, NULL, description }
#define TABLE(name, direction, record, description) \
    { name, LARCH_RECORD, direction, NULL, description, record, .list = true }
#define TRAITS(name, default_value, description) \
    { name, LARCH_ENUM, LARCH_IN, default_value, description, "Trait", .list = true }

static inline const larch_host *host_of(const larch_call *call) {
    return larch_context(call);
}

static inline larch_status verdict(bool holds) {
    return holds ? LARCH_SUCCESS : LARCH_FAILURE;
}

/* False if it is gone. */
static inline bool look_at(const larch_call *call, larch_entity entity, larch_body *body) {
    *body = (larch_body){.health = 0};
    return host_of(call)->look(host_of(call)->context, larch_user(call), entity, body);
}

static inline bool look_at_self(const larch_call *call, larch_body *body) {
    return look_at(call, larch_user(call), body);
}

/* False if either is gone, or they are in different scenes. */
static inline bool look_at_both(const larch_call *call, larch_body *self, larch_entity entity, larch_body *other) {
    return look_at_self(call, self) && look_at(call, entity, other) && self->scene == other->scene;
}

float larch_kit_distance(const larch_call *call, larch_vector a, larch_vector b);

/* The deadline so many milliseconds from now as that port says. */
static inline larch_time deadline_from(larch_call *call, int port) {
    return larch_world_time(call->world) + (larch_time)larch_in_int(call, port) * 1000;
}

/* The bits that a TRAITS port lists. */
static inline uint32_t traits_in(larch_call *call, int port) {
    larch_list list = larch_in(call, port).as.list;
    uint32_t traits = 0;
    for (uint32_t i = 0; i < list.count; i++) traits |= (uint32_t)((const int32_t *)list.items)[i];
    return traits;
}

/* The items of an inout list, to change in place. Writing the list back with larch_out then sets its count. */
static inline void *items_of(larch_call *call, int port, uint32_t *count) {
    larch_list list = larch_in(call, port).as.list;
    *count = list.count;
    return (void *)list.items;
}

#endif
