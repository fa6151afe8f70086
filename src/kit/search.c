/* Finding targets, telling whether one is still valid, and ignoring one for a while. */
#include "kit/kit.h"

typedef struct ignored {
    larch_entity who;
    larch_time until;
} ignored;

const larch_record_def larch_kit_ignored_record = {"Ignored", PORTS({"who", LARCH_ENTITY}, {"until", LARCH_TIMER}),
                                                   "An entity that searches pass over for a time."};

/* The filter is the first three ports of both leaves that have one. */
enum { REQUIRE, ALLOW, EXCLUDE, AFTER_FILTER };

typedef struct filter {
    uint32_t required, excluded;
} filter;

static filter read_filter(larch_call *call) {
    uint32_t required = traits_in(call, REQUIRE), unfit = LARCH_DEAD | LARCH_HIDDEN | LARCH_INVULNERABLE;
    return (filter){required, (unfit & ~required & ~traits_in(call, ALLOW)) | traits_in(call, EXCLUDE)};
}

static bool passes(filter wanted, const larch_body *body) {
    return (body->traits & wanted.required) == wanted.required && !(body->traits & wanted.excluded);
}

static larch_status is_valid_target(larch_call *call) {
    larch_body self, target;
    return verdict(larch_has(call, AFTER_FILTER) &&
                   look_at_both(call, &self, larch_in_entity(call, AFTER_FILTER), &target) &&
                   passes(read_filter(call), &target));
}

/* ---- Searching ---- */

typedef struct candidate {
    larch_entity who;
    int32_t priority;
    float distance;
} candidate;

typedef struct search {
    larch_call *call;
    larch_body self;
    filter wanted;
    float range;
    larch_list priorities, passed_over;
    bool found;
    candidate best;
} search;

/* The id comes last so that the result does not depend on the order in which the game lists neighbours. */
static bool beats(candidate a, candidate b) {
    if (a.priority != b.priority) return a.priority > b.priority;
    return a.distance != b.distance ? a.distance < b.distance : a.who < b.who;
}

static bool is_ignored(const search *job, larch_entity who) {
    const ignored *entries = job->passed_over.items;
    for (uint32_t i = 0; i < job->passed_over.count; i++)
        if (entries[i].who == who && entries[i].until > larch_world_time(job->call->world)) return true;
    return false;
}

static void consider(void *argument, larch_entity who) {
    search *job = argument;
    larch_body body;
    if (who == larch_user(job->call) || !look_at(job->call, who, &body) || body.scene != job->self.scene ||
        !passes(job->wanted, &body))
        return;
    candidate next = {who, body.type < job->priorities.count ? ((const int32_t *)job->priorities.items)[body.type] : 0,
                      larch_kit_distance(job->call, job->self.position, body.position)};
    if (!(next.distance <= job->range) || (job->found && !beats(next, job->best)) || is_ignored(job, who)) return;
    job->found = true;
    job->best = next;
}

static larch_status find_target(larch_call *call) {
    enum { RANGE = AFTER_FILTER, PRIORITIES, IGNORED, TARGET };
    search job = {call, .range = larch_in_float(call, RANGE)};
    if (!(job.range > 0) || !look_at_self(call, &job.self)) return LARCH_FAILURE;
    job.wanted = read_filter(call);
    job.priorities = larch_in(call, PRIORITIES).as.list;
    if (larch_has(call, IGNORED)) job.passed_over = larch_in(call, IGNORED).as.list;
    host_of(call)->neighbours(host_of(call)->context, larch_user(call), job.range, consider, &job);
    if (job.found) larch_out_entity(call, TARGET, job.best.who);
    return verdict(job.found);
}

/* In a full table, the entry that would end soonest makes way. */
static larch_status ignore_target(larch_call *call) {
    enum { TARGET, MSEC, IGNORED };
    uint32_t count, place = 0;
    ignored fresh = {larch_in_entity(call, TARGET), deadline_from(call, MSEC)},
            *entries = items_of(call, IGNORED, &count);
    for (uint32_t i = 1; i < count && entries[place].who != fresh.who; i++)
        if (entries[i].who == fresh.who || entries[i].until < entries[place].until) place = i;
    bool reusable = count && (entries[place].who == fresh.who || entries[place].until <= larch_world_time(call->world));
    if (!reusable && count < larch_port_type(call, IGNORED)->count) place = count++;
    entries[place] = fresh;
    return verdict(larch_out(call, IGNORED, larch_list_value(entries, count, sizeof fresh)));
}

#define FILTER_PORTS                                                                \
    TRAITS("require", "ENEMY", "Traits that it must have, with `;` between."),      \
        TRAITS("allow", "", "Which of DEAD, HIDDEN and INVULNERABLE it may have."), \
        TRAITS("exclude", "", "Traits that it must not have.")

const larch_leaf_def larch_kit_search[] = {
    {"FindTarget", LARCH_CONDITION,
     .description = "Finds the neighbour of the highest priority; then the nearest, then the lowest id. Fails if there "
                    "is none, as always at range 0.",
     .ports = PORTS(FILTER_PORTS, INPUT("range", FLOAT, NULL, "How far to look."),
                    {"priorities", LARCH_INT, LARCH_IN, "",
                     "By the game's type of entity, from type 0; higher comes first, and others have 0.", .list = true},
                    {"ignored", LARCH_RECORD, LARCH_IN, NULL, "See IgnoreTarget.", "Ignored", true, true},
                    OUTPUT("target", ENTITY, "Left as it is if none is found.")),
     .tick = find_target},
    {"IsValidTarget", LARCH_CONDITION,
     .description = "Whether an entity is there, in this scene, and has the right traits.",
     .ports = PORTS(FILTER_PORTS, OPTIONAL("target", ENTITY, "None is not valid.")), .tick = is_valid_target},
    {"IgnoreTarget", LARCH_CONDITION, .description = "Has FindTarget pass over an entity for a time. Always succeeds.",
     .ports = PORTS(INPUT("target", ENTITY, NULL, "Whom."), INPUT("msec", INT, NULL, "For how long."),
                    TABLE("ignored", LARCH_INOUT, "Ignored", "The unit's table.")),
     .tick = ignore_target},
    {0},
};
