#include "fuzz/game.h"

#include "property/random_brain.h"

#include <stdio.h>
#include <stdlib.h>

void require(const game *g, bool holds, const char *promise) {
    if (holds) return;
    (void)fprintf(stderr, "broken promise: %s\nlast error: %s\n", promise, g->error);
    abort();
}

void require_given_memory(const game *g, bool holds, const char *promise) {
    require(g, holds || g->heap.refusals, promise);
}

/* ---- Callbacks. Their context is their list of ports. ---- */

static void use_ports(larch_call *call, bool may_write) {
    const larch_port_def *ports = larch_context(call);
    const larch_type_info *type;
    for (int i = 0; (type = larch_port_type(call, i)); i++) {
        bool is_result = !ports || !ports[i].name;
        larch_direction direction = is_result ? LARCH_OUT : ports[i].direction;
        if (direction != LARCH_OUT) inspect_value(call->world, larch_in(call, i), type);
        if (direction == LARCH_IN || !may_write) continue;
        uint32_t luck = is_result ? (uint32_t)larch_world_frame(call->world) : larch_random(call);
        larch_out(call, i, make_value(NULL, type, luck));
        if (type->item && !is_result) larch_out_append(call, i, make_value(NULL, type->item, luck));
    }
}

static larch_status tick(larch_call *call) {
    use_ports(call, true);
    return larch_random_below(call, 4) ? LARCH_SUCCESS : LARCH_FAILURE;
}

static larch_status act(larch_call *call) {
    ++*(uint32_t *)larch_state(call);
    larch_status status = tick(call);
    return larch_random_below(call, 3) ? status : LARCH_RUNNING;
}

static larch_results act_together(larch_call *call) {
    larch_lanes lanes[LARCH_RUNNING + 1] = {0};
    for (larch_lanes rest = call->lanes; larch_next_unit(call, &rest);) lanes[act(call)] |= larch_lane_bit(call);
    return (larch_results){lanes[LARCH_SUCCESS], lanes[LARCH_RUNNING]};
}

static void halt(larch_call *call) {
    use_ports(call, false);
    ++*(uint32_t *)larch_state(call);
}

static bool can_start(larch_call *call) {
    use_ports(call, false);
    return (larch_user(call) + larch_world_frame(call->world)) % 5;
}

static larch_move steer(larch_call *call, int child, larch_status result) {
    larch_status own = act(call);
    int next = (int)larch_random_below(call, (uint32_t)larch_child_count(call));
    if (child < 0 || own == LARCH_FAILURE) return larch_tick_child(next);
    return own == LARCH_RUNNING ? larch_halt_child(next) : larch_give(result);
}

static void answer(larch_call *call) {
    use_ports(call, true);
}

/* Makes requests. In the handler of the event that it sends, some are left waiting. The key `total` bounds them. */
static larch_status meddle(larch_call *call) {
    enum { MOST_CALLS = 24 };
    larch_world *world = call->world;
    larch_unit self = larch_self(call);
    const larch_program *program = larch_unit_program(world, self);
    uint32_t calls = (uint32_t)larch_get_int(world, self, larch_key_named("total"));
    if (calls >= MOST_CALLS || !larch_set_int(world, self, larch_key_named("total"), (int32_t)calls + 1))
        return LARCH_FAILURE;
    larch_field_info field = larch_event_field(program, "gift", larch_random_below(call, 4));
    if (field.type)
        larch_send(world, self, "gift", &(larch_setting){field.key, make_value(world, field.type, calls)}, 1);
    switch (larch_random_below(call, 5)) {
    case 0: larch_wake(world, self); break;
    case 1: larch_set_every_ms(world, self, calls); break;
    case 2: larch_set_group(world, self, (larch_unit){0, 1}); break;
    case 3: larch_set_enabled(world, self, true); break;
    default: larch_swap(world, self, program, &(larch_setting){larch_key_named("x"), larch_float_value(2)}, 1);
    }
    return LARCH_SUCCESS;
}

static void stand_in_for_node(void *context, larch_node_def *def) {
    static const larch_state_def state[] = {{"calls", LARCH_INT, 0, sizeof(uint32_t)}, {0}};
    larch_access access = ((const game *)context)->access;
    def->context = (void *)def->ports;
    def->access = access == LARCH_BATCH && def->kind != LARCH_ACTION ? LARCH_ISOLATED : access;
    if (def->kind == LARCH_CONDITION) {
        def->tick = tick;
        return;
    }
    def->state = state;
    def->state_size = sizeof(uint32_t);
    def->halt = halt;
    if (def->kind != LARCH_ACTION)
        def->steer = steer;
    else if (access == LARCH_BATCH)
        def->tick_batch = act_together;
    else
        def->tick = act;
    if (def->kind == LARCH_ACTION && strlen(def->name) % 2) def->can_start = can_start;
}

static void stand_in_for_function(void *context, larch_function_def *def) {
    def->access = ((const game *)context)->access == LARCH_ORDERED ? LARCH_ORDERED : LARCH_ISOLATED;
    def->context = (void *)def->parameters;
    def->call = answer;
}

larch_stubs stubs_of(game *g) {
    return (larch_stubs){stand_in_for_node, stand_in_for_function, g};
}

/* ---- The catalog ---- */

static const larch_constant_def moods[] = {{"CALM", 0}, {"ANGRY", 7}, {0}};
static const larch_field_def card[] = {{"level", LARCH_INT}, {"title", LARCH_STRING}, {"owner", LARCH_ENTITY}, {0}};
static const larch_key_def keys[] = {{"temper", LARCH_ENUM, .type_name = "Temper"},
                                     {"master", LARCH_ENTITY},
                                     {"token", LARCH_OPAQUE},
                                     {"ace", LARCH_RECORD, .type_name = "Trump"},
                                     {"trumps", LARCH_RECORD, .type_name = "Trump", .list = true, .capacity = 3},
                                     {"words", LARCH_STRING, .default_value = "hi;ho", .list = true, .capacity = 3}};
static const larch_port_def effort[] = {
    {"amount", LARCH_FLOAT, .default_value = "1"}, {"result", LARCH_FLOAT, LARCH_OUT}, {0}};
static const larch_port_def wares[] = {
    {"thing", LARCH_NONE, .optional = true},
    {"text", LARCH_STRING, LARCH_INOUT, .optional = true},
    {"cards", LARCH_RECORD, LARCH_OUT, .type_name = "Trump", .list = true, .capacity = 3},
    {0}};
static const larch_port_def power[] = {{"power", LARCH_FLOAT}, {0}};
static const larch_port_def rating[] = {{"rating", LARCH_FLOAT, LARCH_OUT}, {0}};
static const larch_field_def gift[] = {
    {"coins", LARCH_INT, .optional = true},
    {"wish", LARCH_STRING, .optional = true},
    {"card", LARCH_RECORD, .type_name = "Trump", .optional = true},
    {"cards", LARCH_RECORD, .type_name = "Trump", .optional = true, .list = true, .capacity = 4},
    {0}};
static const larch_node_def nodes[] = {{"Act", .ports = effort},
                                       {"Toil", .ports = effort},
                                       {"Picky", .ports = effort},
                                       {"Look", LARCH_CONDITION, .ports = effort},
                                       {"Barter", .ports = wares},
                                       {"Born"},
                                       {"Gone"},
                                       {"Shuffle", LARCH_COMPOSITE}};

void define_usual_catalog(game *g) {
    larch_library *library = g->library;
    larch_define_enum(library, &(larch_enum_def){"Temper", moods});
    larch_define_record(library, &(larch_record_def){"Trump", card});
    define_random_brain_keys(library);
    for (size_t i = 0; i < COUNT(keys); i++) larch_define_key(library, &keys[i]);
    for (size_t i = 0; i < COUNT(nodes); i++) {
        larch_node_def node = nodes[i];
        stand_in_for_node(g, &node);
        (node.steer ? larch_define_control : larch_define_leaf)(library, &node);
    }
    larch_define_leaf(library, &(larch_leaf_def){"Meddle", .tick = meddle});
    larch_function_def weigh = {"weigh", .parameters = power, .result = {.type = LARCH_FLOAT}};
    stand_in_for_function(g, &weigh);
    larch_define_function(library, &weigh);
    larch_define_event(library, &(larch_event_def){"poke", power});
    larch_define_event(library, &(larch_event_def){"gift", gift});
    larch_define_question(library, &(larch_question_def){"rate", rating});
    require(g, !g->errors, "the usual catalog is valid");
}

/* ---- Opening and closing ---- */

static void hear(void *context, const larch_diagnostic *diagnostic) {
    game *g = context;
    require(g, strlen(diagnostic->file) + strlen(diagnostic->code) + strlen(diagnostic->message) < SIZE_MAX / 2,
            "a diagnostic's texts end");
    if (diagnostic->severity != LARCH_ERROR) return;
    g->errors++;
    (void)snprintf(g->error, sizeof g->error, "%s: %s", diagnostic->code, diagnostic->message);
}

game *open_game(larch_access access) {
    game *g = malloc(sizeof *g);
    if (!g) abort();
    *g = (game){{.most_bytes = 16 << 20}, .access = access};
    g->library = larch_library_create(
        &(larch_library_def){hear, g, counting_allocator(&g->heap), {.nodes = 2000, .loop_steps = 12}});
    return g;
}

void close_game(game *g) {
    larch_library_destroy(g->library);
    require(g, !g->heap.live_bytes, "nothing leaks");
    free(g);
}

void plan_shortage(game *g, larch_bytes input) {
    uint32_t luck = scramble((uint32_t)input.size, 0);
    g->heap.fail_at = luck % 8 ? 0 : g->heap.allocations + 1 + luck / 64 % (16U << luck / 8 % 8);
}

/* The first units of a world have these handles. */
static larch_unit find_unit(void *context, larch_entity entity) {
    (void)context;
    return (larch_unit){(uint32_t)entity % 8, 1};
}

larch_world *open_world(game *g, larch_path path) {
    return larch_world_create(&(larch_world_def){1, .find_unit = find_unit, .report = hear, .context = g,
                                                 .allocator = counting_allocator(&g->heap), .max_string_bytes = 1 << 18,
                                                 .path = path});
}
