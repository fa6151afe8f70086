#include "leaves.h"

#include "orders.h"

#include <string.h>

static war_room *room_of(const larch_call *call) {
    return larch_context(call);
}

static int side_of(const larch_call *call) {
    return (int)larch_user(call);
}

static larch_status status_of(bool succeeded) {
    return succeeded ? LARCH_SUCCESS : LARCH_FAILURE;
}

/* ---- Records: each lists the members of its C struct, in order ---- */

static const larch_field_def plan_fields[] = {
    {"target", LARCH_INT},
    {"target_worth", LARCH_INT},
    {"strike_count", LARCH_INT},
    {"harm", LARCH_FLOAT, .description = "The target's worth times the share of its full health that it loses."},
    {"own_harm", LARCH_FLOAT, .description = "The same, summed over the attackers."},
    {"own_losses", LARCH_INT, .description = "The worth of the attackers that die."},
    {"kills", LARCH_BOOL},
    {0}};

static const larch_field_def strike_fields[] = {{"attacker", LARCH_INT}, {"target", LARCH_INT}, {"weapon", LARCH_INT},
                                                {"column", LARCH_INT},   {"row", LARCH_INT},    {0}};

typedef struct move_facts {
    int32_t troop;
    float health;
    hex to;
    int32_t enemy_distance, cover, healing;
} move_facts;

static const larch_field_def move_fields[] = {{"troop", LARCH_INT},
                                              {"health", LARCH_FLOAT, .description = "The troop's, from 0 to 1."},
                                              {"column", LARCH_INT},
                                              {"row", LARCH_INT},
                                              {"enemy_distance", LARCH_INT, .description = "In hexes, to the nearest."},
                                              {"cover", LARCH_INT, .description = "In percent."},
                                              {"healing", LARCH_INT, .description = "Hit points a turn."},
                                              {0}};

static const larch_record_def records[] = {
    {"Plan", plan_fields, "What some strikes at one enemy would bring about."},
    {"Strike", strike_fields, "An attack from a hex with a weapon."},
    {"Move", move_fields, "A hex that a troop can stop on."},
};

/* ---- ForEachPlan ---- */

enum { WORK, CAUTION, COVER_WEIGHT, PLAN, STRIKES };

static const larch_port_def for_each_plan_ports[] = {
    [WORK] = {"work", LARCH_INT, .description = "How many attackers it may try in one tick."},
    [CAUTION] = {"caution", LARCH_FLOAT,
                 .description = "In choosing a hex and weapon, what a point of damage taken costs in damage dealt."},
    [COVER_WEIGHT] = {"cover_weight", LARCH_FLOAT, .description = "Likewise, what one percent of cover is worth."},
    [PLAN] = {"plan", LARCH_RECORD, LARCH_OUT, .type_name = "Plan"},
    [STRIKES] = {"strikes", LARCH_RECORD, LARCH_OUT, .type_name = "Strike", .list = true, .capacity = LONGEST_PLAN},
    {0}};

typedef struct plan_loop {
    int work_left;
    bool child_is_running;
} plan_loop;

static const larch_state_def plan_loop_fields[] = {
    LARCH_STATE(plan_loop, work_left, LARCH_INT), LARCH_STATE(plan_loop, child_is_running, LARCH_BOOL), {0}};

static larch_move offer_next_plan(larch_call *call, plan_search *search, int *work) {
    const plan *next = next_plan(search, work);
    if (!next) return larch_give(search_is_done(search) ? LARCH_SUCCESS : LARCH_RUNNING);
    larch_out(call, PLAN, larch_record_value(&next->facts, sizeof next->facts));
    larch_out(call, STRIKES, larch_list_value(next->strikes, (size_t)next->facts.strike_count, sizeof(strike)));
    return larch_tick_child(0);
}

static larch_move for_each_plan(larch_call *call, int child, larch_status result) {
    plan_loop *loop = larch_state(call);
    plan_search *search = &room_of(call)->searches[side_of(call)];
    if (child >= 0) {
        loop->child_is_running = result == LARCH_RUNNING;
        return loop->child_is_running ? larch_give(LARCH_RUNNING) : offer_next_plan(call, search, &loop->work_left);
    }
    if (larch_is_starting(call)) {
        strike_taste taste = {larch_in_float(call, CAUTION), larch_in_float(call, COVER_WEIGHT)};
        start_search(search, room_of(call)->battle, side_of(call), taste);
    }
    loop->work_left = larch_in_int(call, WORK);
    if (loop->work_left < 1) return larch_give(larch_fail(call, "work must be 1 or more"));
    return loop->child_is_running ? larch_tick_child(0) : offer_next_plan(call, search, &loop->work_left);
}

/* ---- Leaves: each has one port ---- */

static const larch_port_def strike_ports[] = {{"strike", LARCH_RECORD, .type_name = "Strike"}, {0}};

static larch_status carry_out_strike(larch_call *call) {
    war_room *room = room_of(call);
    strike s;
    memcpy(&s, larch_in(call, 0).as.record.fields, sizeof s);
    return status_of(order_strike(room->battle, side_of(call), s, room->events));
}

static const larch_port_def list_moves_ports[] = {
    {"moves", LARCH_RECORD, LARCH_OUT, .type_name = "Move", .list = true, .capacity = LARGEST_ARMY * LARGEST_REACH},
    {0}};

static void append_moves_of(larch_call *call, const battle *b, int id) {
    reach walk;
    find_reach(b, id, &walk);
    float health = (float)b->troops[id].hp / (float)kind_of(b, id)->hp;
    for (const hex *to = walk.hexes; to < walk.hexes + walk.count; to++) {
        if (!is_free_for(b, *to, id)) continue;
        const terrain *ground = terrain_at(b, *to);
        move_facts move = {id, health, *to, distance_to_enemy(b, *to, side_of(call)), ground->cover, ground->healing};
        larch_out_append(call, 0, larch_record_value(&move, sizeof move));
    }
}

static larch_status list_moves(larch_call *call) {
    const battle *b = room_of(call)->battle;
    larch_out_clear(call, 0);
    for (int id = 0; id < b->troop_count; id++)
        if (awaits_orders(b, id, side_of(call))) append_moves_of(call, b, id);
    return LARCH_SUCCESS;
}

static const larch_port_def move_ports[] = {{"move", LARCH_RECORD, .type_name = "Move"}, {0}};

static larch_status carry_out_move(larch_call *call) {
    war_room *room = room_of(call);
    move_facts move;
    memcpy(&move, larch_in(call, 0).as.record.fields, sizeof move);
    return status_of(order_move(room->battle, side_of(call), move.troop, move.to, room->events));
}

/* ---- Definitions ---- */

static const larch_node_def nodes[] = {
    {"ForEachPlan", LARCH_DECORATOR, .ports = for_each_plan_ports, .steer = for_each_plan, .state = plan_loop_fields,
     .state_size = sizeof(plan_loop),
     .description = "Runs its child for each attack plan, whatever the child gives. RUNNING when the tick's work is "
                    "used up, SUCCESS after the last plan."},
    {"OrderStrike", LARCH_ACTION, .ports = strike_ports, .tick = carry_out_strike,
     .description = "The attacker walks to the hex and strikes. FAILURE if the rules do not allow that."},
    {"ListMoves", LARCH_CONDITION, .ports = list_moves_ports, .tick = list_moves,
     .description = "Lists the moves of all troops that have yet to act, standing still included. Gives SUCCESS."},
    {"OrderMove", LARCH_ACTION, .ports = move_ports, .tick = carry_out_move,
     .description = "The troop walks to the hex, which ends its turn. FAILURE if the rules do not allow that."},
};

bool define_hex_nodes(larch_library *library, war_room *room) {
    for (size_t i = 0; i < sizeof records / sizeof *records; i++)
        if (!larch_define_record(library, &records[i])) return false;
    for (size_t i = 0; i < sizeof nodes / sizeof *nodes; i++) {
        larch_node_def node = nodes[i];
        node.context = room;
        if (!(node.steer ? larch_define_control(library, &node) : larch_define_leaf(library, &node))) return false;
    }
    return true;
}
