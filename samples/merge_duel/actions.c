/* The leaves that change the game. Each hands its ports to one rule, and fails if the rule refuses. */
#include "catalog.h"

/* The designer's name for the node, so that the log says which row acted. */
static const char *reason_for(const larch_call *call) {
    return larch_describe_call(call).label;
}

static larch_status tick_move(larch_call *call) {
    enum { FROM, ONTO };
    return succeed_if(move_piece(camp_of(call), larch_in_int(call, FROM), larch_in_int(call, ONTO), reason_for(call)));
}

static larch_status tick_dig(larch_call *call) {
    enum { SPOT };
    return succeed_if(dig(camp_of(call), larch_in_int(call, SPOT), reason_for(call)));
}

static larch_status tick_refresh(larch_call *call) {
    return succeed_if(refresh_bag(camp_of(call), reason_for(call)));
}

static larch_status tick_use_skill(larch_call *call) {
    enum { SKILL, TARGET };
    return succeed_if(use_skill(camp_of(call), (effect)larch_in_enum(call, SKILL), larch_in_int(call, TARGET)));
}

static larch_status tick_gain_shield(larch_call *call) {
    gain_shield(camp_of(call));
    return LARCH_SUCCESS;
}

static larch_status tick_gain_shovels(larch_call *call) {
    enum { HOW_MANY };
    gain_shovels(camp_of(call), larch_in_int(call, HOW_MANY));
    return LARCH_SUCCESS;
}

bool define_actions(larch_library *library) {
    const larch_leaf_def leaves[] = {
        {"Move", .tick = tick_move,
         .description = "Drags a piece. It merges with its like, takes a free tile, or swaps with a tile's holder.",
         .ports = PORTS({"from", LARCH_INT, .description = "The piece's spot."},
                        {"onto", LARCH_INT, .description = "An open tile, or the spot of its like."})},
        {"Dig", .tick = tick_dig, .description = "Uses up a shovel to open a buried tile.",
         .ports = PORTS({"spot", LARCH_INT, .description = "The tile's spot."})},
        {"Refresh", .tick = tick_refresh, .description = "Pays for five new pieces in place of those in the bag."},
        {"UseSkill", .tick = tick_use_skill,
         .description = "Fires a skill. Fails, leaving it as it is, unless it is ready and the target is legal.",
         .ports = PORTS({"skill", LARCH_ENUM, .type_name = "Skill", .description = "Which skill."},
                        {"target", LARCH_INT, .default_value = "-1", .description = "A spot, if it needs one."})},
        {"GainShield", .tick = tick_gain_shield, .description = "Stops the next monster that reaches the gate."},
        {"GainShovels", .tick = tick_gain_shovels, .description = "Puts shovels into the bag's free slots.",
         .ports = PORTS({"count", LARCH_INT, .description = "How many."})},
    };
    for (size_t i = 0; i < COUNT(leaves); i++)
        if (!larch_define_leaf(library, &leaves[i])) return false;
    return true;
}
