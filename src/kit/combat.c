/* Attacks, skills and healing. */
#include "kit/kit.h"

static larch_status attack(larch_call *call) {
    host_of(call)->attack(host_of(call)->context, larch_user(call), larch_in_entity(call, 0));
    return LARCH_SUCCESS;
}

static larch_status heal(larch_call *call) {
    if (host_of(call)->heal) host_of(call)->heal(host_of(call)->context, larch_user(call), larch_in_float(call, 0));
    return LARCH_SUCCESS;
}

static bool skill_at(const larch_call *call, uint32_t index, larch_skill *skill) {
    *skill = (larch_skill){.id = 0};
    return host_of(call)->skill && host_of(call)->skill(host_of(call)->context, larch_user(call), index, skill);
}

/* One roll serves all the skills that could be used, so each comes up with its own probability. Where those add up to
 * more than 1 they are shares of the whole. */
static larch_status choose_skill(larch_call *call) {
    enum { PHASE, DISTANCE, SKILL, RANGE };
    larch_skill skill, chosen = {.ready = false};
    float total = 0;
    for (uint32_t i = 0; skill_at(call, i, &skill); i++) {
        if (!skill.ready || !(skill.probability > 0) || skill.phase > larch_in_int(call, PHASE) ||
            skill.range < larch_in_float(call, DISTANCE))
            continue;
        total += skill.probability;
        if (!chosen.ready || larch_random_float(call) * total < skill.probability) chosen = skill;
    }
    if (!chosen.ready || larch_random_float(call) >= total) return LARCH_FAILURE;
    larch_out_int(call, SKILL, chosen.id);
    larch_out_float(call, RANGE, chosen.range);
    return LARCH_SUCCESS;
}

enum { CAST_SKILL, CAST_TARGET };

static bool can_cast(larch_call *call) {
    larch_skill skill;
    larch_body self, target;
    for (uint32_t i = 0; skill_at(call, i, &skill); i++)
        if (skill.id == larch_in_int(call, CAST_SKILL))
            return skill.ready && look_at_both(call, &self, larch_in_entity(call, CAST_TARGET), &target) &&
                   larch_kit_distance(call, self.position, target.position) <= skill.range;
    return false;
}

static larch_status cast(larch_call *call) {
    return verdict(host_of(call)->cast(host_of(call)->context, larch_user(call), larch_in_int(call, CAST_SKILL),
                                       larch_in_entity(call, CAST_TARGET)));
}

const larch_leaf_def larch_kit_combat[] = {
    {"Attack", .description = "Strikes once. The tree sees to the range and the interval.",
     .ports = PORTS(INPUT("target", ENTITY, NULL, "Whom.")), .tick = attack},
    {"ChooseSkill", LARCH_CONDITION,
     .description = "Rolls among the unit's own skills that are ready, by their probabilities. Fails if none comes up.",
     .ports = PORTS(INPUT("phase", INT, "0", "The boss phase; skills of later ones are left out."),
                    INPUT("distance", FLOAT, "0", "Skills of a shorter range are left out."),
                    OUTPUT("skill", INT, "Its id."), OUTPUT("range", FLOAT, "Its range.")),
     .tick = choose_skill},
    {"Cast",
     .description =
         "Uses a skill. It cannot start unless the unit has the skill, that is ready, and the target is in its range.",
     .ports = PORTS(INPUT("skill", INT, NULL, "Its id."), INPUT("target", ENTITY, NULL, "On whom.")), .tick = cast,
     .can_start = can_cast},
    {"Heal", .description = "Restores some of the unit's own health.",
     .ports = PORTS(INPUT("health", FLOAT, NULL, "A share of its full health.")), .tick = heal},
    {0},
};
