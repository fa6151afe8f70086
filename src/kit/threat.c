/* The threat table. It is a list on the blackboard, so snapshots, reloads and entity remapping cover it. Entries are in
 * the order in which they came, which breaks ties. */
#include "kit/kit.h"

#include <math.h>

typedef struct threat {
    larch_entity who;
    larch_time seen;
    larch_vector place;
    float amount;
} threat;

const larch_record_def larch_kit_threat_record = {
    "Threat", PORTS({"who", LARCH_ENTITY}, {"seen", LARCH_TIMER}, {"place", LARCH_VECTOR}, {"amount", LARCH_FLOAT}),
    "How much a monster minds an entity, and when and where it last saw it."};

/* Every leaf here has the table as its first port, and most an entity as their second. */
enum { THREATS, WHO };

typedef struct table {
    threat *entries;
    uint32_t count;
} table;

static table open_table(larch_call *call) {
    table opened;
    opened.entries = items_of(call, THREATS, &opened.count);
    return opened;
}

static larch_status close_table(larch_call *call, table changed) {
    return verdict(larch_out(call, THREATS, larch_list_value(changed.entries, changed.count, sizeof(threat))));
}

static threat *find(table all, larch_entity who) {
    for (uint32_t i = 0; i < all.count; i++)
        if (all.entries[i].who == who) return &all.entries[i];
    return NULL;
}

static threat *highest(table all) {
    threat *top = NULL;
    for (uint32_t i = 0; i < all.count; i++)
        if (!top || all.entries[i].amount > top->amount) top = &all.entries[i];
    return top;
}

static void take_out(table *all, threat *entry) {
    memmove(entry, entry + 1, (size_t)(all->entries + --all->count - entry) * sizeof *entry);
}

/* A full table drops its lowest entry for a higher one. Null if there is no room. */
static threat *enter(larch_call *call, table *all, larch_entity who, float amount) {
    threat *entry = find(*all, who);
    if (entry) return entry;
    if (all->count == larch_port_type(call, THREATS)->count) {
        threat *lowest = all->entries;
        for (uint32_t i = 1; i < all->count; i++)
            if (all->entries[i].amount <= lowest->amount) lowest = &all->entries[i];
        if (lowest->amount >= amount) return NULL;
        take_out(all, lowest);
    }
    larch_body body;
    if (!look_at(call, who, &body)) return NULL;
    all->entries[all->count] = (threat){who, larch_world_time(call->world), body.position, 0};
    return &all->entries[all->count++];
}

static larch_status add_threat(larch_call *call) {
    enum { AMOUNT = WHO + 1 };
    table all = open_table(call);
    float amount = larch_in_float(call, AMOUNT);
    threat *entry = enter(call, &all, larch_in_entity(call, WHO), amount);
    if (entry) entry->amount += amount;
    return close_table(call, all);
}

static larch_status raise_to_top(larch_call *call) {
    table all = open_table(call);
    float top = all.count ? highest(all)->amount : 0;
    threat *entry = enter(call, &all, larch_in_entity(call, WHO), INFINITY);
    if (entry) {
        threat raised = *entry;
        raised.amount = top;
        memmove(all.entries + 1, all.entries,
                (size_t)(entry - all.entries) * sizeof raised); /* first, so that it wins the tie */
        all.entries[0] = raised;
    }
    close_table(call, all);
    return verdict(entry != NULL);
}

static larch_status has_threat(larch_call *call) {
    return verdict(find(open_table(call), larch_in_entity(call, WHO)) != NULL);
}

static larch_status drop_threat(larch_call *call) {
    table all = open_table(call);
    threat *entry = find(all, larch_in_entity(call, WHO));
    if (entry) take_out(&all, entry);
    return close_table(call, all);
}

/* Returns whether the entry stays. Any of the traits in `unseen` puts it out of sight. */
static bool refresh(larch_call *call, const larch_body *self, threat *entry, uint32_t unseen, larch_time patience) {
    larch_body body;
    larch_time now = larch_world_time(call->world);
    if (!look_at(call, entry->who, &body) || body.scene != self->scene || (body.traits & LARCH_DEAD)) return false;
    if (body.traits & unseen) return now - entry->seen <= patience;
    entry->seen = now;
    entry->place = body.position;
    return true;
}

static larch_status pick_threat(larch_call *call) {
    enum { TARGET = WHO, MARGIN, FORGET_MSEC, ALLOW, SEEN, PLACE };
    table all = open_table(call);
    larch_body self;
    uint32_t kept = 0, unseen = (LARCH_HIDDEN | LARCH_INVULNERABLE) & ~traits_in(call, ALLOW);
    bool there = all.count && look_at_self(call, &self);
    for (uint32_t i = 0; there && i < all.count; i++)
        if (refresh(call, &self, &all.entries[i], unseen, (larch_time)larch_in_int(call, FORGET_MSEC) * 1000))
            all.entries[kept++] = all.entries[i];
    all.count = kept;
    close_table(call, all);

    /* Only one that is in sight can take over from the current target. */
    larch_time now = larch_world_time(call->world);
    const threat *current = larch_has(call, TARGET) ? find(all, larch_in_entity(call, TARGET)) : NULL, *rival = NULL;
    for (const threat *entry = all.entries; entry < all.entries + all.count; entry++)
        if (entry->seen == now && (!rival || entry->amount > rival->amount)) rival = entry;
    if (!current || (rival && rival->amount > current->amount * (1 + larch_in_float(call, MARGIN))))
        current = rival ? rival : highest(all);
    larch_out(call, TARGET, current ? larch_entity_value(current->who) : larch_none_value());
    if (!current) return LARCH_FAILURE;
    larch_out_bool(call, SEEN, current->seen == now);
    larch_out_vector(call, PLACE, current->place);
    return LARCH_SUCCESS;
}

#define THREAT_PORTS(direction, ...) PORTS(TABLE("threats", direction, "Threat", "The unit's table."), __VA_ARGS__)
#define WHO_PORT INPUT("who", ENTITY, NULL, "The entity.")

const larch_leaf_def larch_kit_threat[] = {
    {"AddThreat", LARCH_CONDITION,
     .description =
         "Adds to an entity's threat. A full table drops its lowest entry for a higher one. Always succeeds.",
     .ports = THREAT_PORTS(LARCH_INOUT, WHO_PORT, INPUT("amount", FLOAT, NULL, "How much.")), .tick = add_threat},
    {"RaiseThreatToTop", LARCH_CONDITION,
     .description = "Puts an entity at the top of the table, as a taunt does. Fails if it is gone.",
     .ports = THREAT_PORTS(LARCH_INOUT, WHO_PORT), .tick = raise_to_top},
    {"HasThreat", LARCH_CONDITION, .description = "Whether an entity is in the table.",
     .ports = THREAT_PORTS(LARCH_IN, WHO_PORT), .tick = has_threat},
    {"DropThreat", LARCH_CONDITION, .description = "Takes an entity out of the table. Always succeeds.",
     .ports = THREAT_PORTS(LARCH_INOUT, WHO_PORT), .tick = drop_threat},
    {"PickThreat", LARCH_CONDITION,
     .description = "Drops entries that are dead, gone or long unseen, then picks the target. Fails, and makes the "
                    "target none, if the table is empty.",
     .ports = THREAT_PORTS(
         LARCH_INOUT, {"target", LARCH_ENTITY, LARCH_INOUT, NULL, "The current target.", .optional = true},
         INPUT("margin", FLOAT, "0.1", "By what share another's threat must exceed the current target's."),
         INPUT("forget_msec", INT, "5000", "How long one that is hidden or invulnerable stays in the table."),
         TRAITS("allow", "", "Which of HIDDEN and INVULNERABLE leave a target in sight."),
         OUTPUT("seen", BOOL, "The target is in sight."), OUTPUT("place", VECTOR, "Where it was last seen.")),
     .tick = pick_threat},
    {0},
};
