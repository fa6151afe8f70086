#include "sandbox.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct effort {
    uint16_t steps;
    larch_entity owner;
} effort;

enum { AMOUNT, RESULT };

static creature *creature_of(const larch_call *call) {
    return &((sandbox *)larch_context(call))->creatures[larch_user(call)];
}

static void note(const larch_call *call, uint32_t what, float amount) {
    creature *self = creature_of(call);
    uint32_t bits;
    memcpy(&bits, &amount, sizeof bits);
    self->digest = scramble(scramble(self->digest, what * 256 + (uint8_t)*larch_describe_call(call).type), bits);
    self->calls++;
}

/* ---- Upheaval ---- */

/* An isolated callback must not read what others write, so it picks only among the first units, whose handles stay. */
static void stir(larch_call *call) {
    sandbox *game = larch_context(call);
    if (!game->def.upheaval || larch_random_below(call, 12)) return;
    larch_world *world = call->world;
    larch_unit victim =
        larch_random_below(call, 2) ? larch_self(call) : game->creatures[larch_random_below(call, MOST_UNITS / 4)].unit;
    uint64_t child = larch_user(call) + MOST_UNITS / 2;
    if (!larch_exists(world, victim)) return;
    larch_key x = larch_key_named("x");
    if (game->def.access == LARCH_ORDERED && larch_key_type(larch_unit_program(world, victim), x))
        larch_set_float(world, victim, x, larch_random_float(call));
    switch (larch_random_below(call, 40) / 4) {
    case 0:
        if (!larch_random_below(call, 3)) larch_despawn(world, victim);
        break;
    case 1: larch_swap(world, victim, game->programs[larch_random_below(call, 3)], NULL, 0); break;
    case 2: larch_set_enabled(world, victim, false); break;
    case 3:
    case 4: larch_set_enabled(world, victim, true); break;
    case 5: larch_set_every_frames(world, victim, 1 + larch_random_below(call, 2)); break;
    case 6: larch_wake(world, victim); break;
    case 7:
        larch_send(world, victim, "poke",
                   &(larch_setting){larch_key_named("power"), larch_float_value(larch_random_float(call))}, 1);
        break;
    case 8:
        if (child >= MOST_UNITS || creature_of(call)->has_child) break;
        creature_of(call)->has_child = true;
        larch_spawn(world,
                    &(larch_unit_def){game->programs[0], 1, .user = child, .handle = &game->creatures[child].unit});
        break;
    default: {
        uint32_t from = larch_random_below(call, 16);
        if (from < 2) larch_replace_program(world, game->programs[from], game->programs[1 - from]);
    }
    }
}

/* ---- Leaves ---- */

static void count_start(larch_call *call) {
    effort *state = larch_state(call);
    creature *self = creature_of(call);
    self->broken |=
        larch_is_starting(call) ? state->steps || state->owner : !state->steps || state->owner != larch_user(call) + 1;
    self->running += larch_is_starting(call);
    state->steps = state->steps % 1000 + 1;
    state->owner = larch_user(call) + 1;
}

static larch_status act(larch_call *call) {
    count_start(call);
    uint32_t luck = larch_random_below(call, 8);
    larch_status status = luck < 4 ? LARCH_RUNNING : luck < 7 ? LARCH_SUCCESS : LARCH_FAILURE;
    note(call, status + 4 * (uint32_t)((effort *)larch_state(call))->steps, larch_in_float(call, AMOUNT));
    larch_out_float(call, RESULT, larch_random_float(call));
    creature_of(call)->running -= status != LARCH_RUNNING;
    stir(call);
    return status;
}

static void halt(larch_call *call) {
    creature *self = creature_of(call);
    self->broken |= ((effort *)larch_state(call))->owner != larch_user(call) + 1 || --self->running < 0;
    note(call, 3, larch_port_type(call, AMOUNT) ? larch_in_float(call, AMOUNT) : 0);
    stir(call);
}

static bool is_willing(larch_call *call) {
    return larch_in_float(call, AMOUNT) < 1.6F;
}

static larch_status look(larch_call *call) {
    larch_status status = (larch_status)larch_random_below(call, 2);
    note(call, status, larch_in_float(call, AMOUNT));
    larch_out_float(call, RESULT, larch_random_float(call));
    return status;
}

static larch_results each(larch_call *call, larch_status (*tick)(larch_call *)) {
    larch_results results = {0, 0};
    for (larch_lanes rest = call->lanes; larch_next_unit(call, &rest);) {
        larch_status status = tick(call);
        if (status != LARCH_FAILURE)
            *(status == LARCH_SUCCESS ? &results.success : &results.running) |= larch_lane_bit(call);
    }
    return results;
}

static larch_results act_batch(larch_call *call) {
    return each(call, act);
}

static larch_results look_batch(larch_call *call) {
    return each(call, look);
}

static larch_move shuffle(larch_call *call, int child, larch_status result) {
    if (child < 0) count_start(call);
    uint32_t luck = larch_random_below(call, 8);
    int next = (int)larch_random_below(call, (uint32_t)larch_child_count(call));
    note(call, 16 * luck + result, (float)child);
    if (child < 0 || luck < 2) return larch_tick_child(next);
    if (luck < 6) return luck < 3 ? larch_halt_child(next) : larch_give(LARCH_RUNNING);
    creature_of(call)->running--;
    return larch_give(luck == 6 ? LARCH_SUCCESS : LARCH_FAILURE);
}

static larch_status born(larch_call *call) {
    creature_of(call)->broken |= ++creature_of(call)->alive != 1;
    return LARCH_SUCCESS;
}

static larch_status gone(larch_call *call) {
    creature_of(call)->broken |= --creature_of(call)->alive != 0 || creature_of(call)->running != 0;
    return LARCH_SUCCESS;
}

static void weigh(larch_call *call) {
    note(call, 9, larch_in_float(call, 0));
    if (larch_in_float(call, 0) < 1.2F) larch_return(call, larch_float_value(1 - larch_in_float(call, 0)));
}

static void sense(larch_call *units) {
    larch_world *world = units->world;
    for (larch_lanes rest = units->lanes; larch_next_unit(units, &rest);) {
        uint32_t luck = scramble((uint32_t)larch_user(units), (uint32_t)larch_world_frame(world));
        if (luck % 3) continue;
        larch_set_bool(world, larch_self(units), larch_key_named(luck & 8 ? "a" : "b"), luck & 16);
        larch_set_float(world, larch_self(units), larch_key_named(luck & 32 ? "x" : "y"),
                        (float)(luck >> 8 & 255) / 256);
    }
}

/* ---- Setting up ---- */

static bool define_all(sandbox *game) {
    static const larch_port_def ports[] = {
        {"amount", LARCH_FLOAT, .default_value = "1"}, {"result", LARCH_FLOAT, LARCH_OUT}, {0}};
    static const larch_port_def power[] = {{"power", LARCH_FLOAT}, {0}},
                                rating[] = {{"rating", LARCH_FLOAT, LARCH_OUT}, {0}};
    static const larch_state_def state[] = {
        LARCH_STATE(effort, steps, LARCH_INT), LARCH_STATE(effort, owner, LARCH_ENTITY), {0}};
    larch_library *library = game->library;
    bool batch = game->def.access == LARCH_BATCH, defined = define_random_brain_keys(library);
    larch_access access = batch ? LARCH_ISOLATED : game->def.access;

    larch_leaf_def action = {"Act",
                             LARCH_ACTION,
                             access,
                             .ports = ports,
                             .tick = batch ? NULL : act,
                             .tick_batch = batch ? act_batch : NULL,
                             .halt = halt,
                             .state = state,
                             .state_size = sizeof(effort),
                             .context = game};
    defined &= larch_define_leaf(library, &action);
    action.name = "Toil";
    defined &= larch_define_leaf(library, &action);
    action.name = "Picky";
    action.can_start = is_willing;
    defined &= larch_define_leaf(library, &action);
    larch_leaf_def condition = {"Look",
                                LARCH_CONDITION,
                                access,
                                .ports = ports,
                                .tick = batch ? NULL : look,
                                .tick_batch = batch ? look_batch : NULL,
                                .context = game};
    return defined && larch_define_leaf(library, &condition) &&
           larch_define_leaf(library, &(larch_leaf_def){"Born", .tick = born, .context = game}) &&
           larch_define_leaf(library, &(larch_leaf_def){"Gone", .tick = gone, .context = game}) &&
           larch_define_control(library,
                                &(larch_node_def){"Shuffle", LARCH_COMPOSITE, access, .steer = shuffle, .halt = halt,
                                                  .state = state, .state_size = sizeof(effort), .context = game}) &&
           larch_define_function(library, &(larch_function_def){"weigh", access, .parameters = power,
                                                                .result = {.type = LARCH_FLOAT}, .call = weigh,
                                                                .context = game}) &&
           larch_define_event(library, &(larch_event_def){"poke", power}) &&
           larch_define_question(library, &(larch_question_def){"rate", rating});
}

static void hear(void *context, const larch_diagnostic *diagnostic) {
    sandbox *game = context;
    if (diagnostic->severity == LARCH_WARNING && game->warned) game->warned(diagnostic);
    if (diagnostic->severity == LARCH_FAULT)
        game->fault_digest =
            scramble(scramble(game->fault_digest, diagnostic->line * 256 + diagnostic->column), diagnostic->unit.index);
    if (diagnostic->severity == LARCH_ERROR || (diagnostic->severity == LARCH_FAULT && !diagnostic->line))
        (void)snprintf(game->error, sizeof game->error, "%s: line %u: %s", diagnostic->code, diagnostic->line,
                       diagnostic->message);
}

typedef struct errand {
    void (*job)(void *argument, uint32_t index);
    void *argument;
    uint32_t index;
    pthread_t thread;
} errand;

static void *run_errand(void *given) {
    errand *own = given;
    own->job(own->argument, own->index);
    return NULL;
}

static void run_jobs(void *context, void (*job)(void *argument, uint32_t index), void *argument, uint32_t count) {
    errand errands[4];
    ((sandbox *)context)->jobs_run += count;
    for (uint32_t i = count; i-- > 0;) {
        errands[i] = (errand){job, argument, i};
        ck_assert_int_eq(pthread_create(&errands[i].thread, NULL, run_errand, &errands[i]), 0);
    }
    for (uint32_t i = 0; i < count; i++) pthread_join(errands[i].thread, NULL);
}

static void load_cooked(void *context, const char *bytes, size_t size) {
    sandbox *game = context;
    game->last_cooked = larch_load_cooked_bytes(game->library, "cooked", (larch_bytes){bytes, size});
}

static const larch_program *load(sandbox *game, const char *path, const char *text) {
    larch_load_def def = {path, {text, strlen(text)}};
    const larch_program *program = !game->def.cooked ? larch_load_from(game->library, &def)
                                   : larch_cook(game->library, &def, load_cooked, game) ? game->last_cooked
                                                                                        : NULL;
    ck_assert_msg(program || game->def.heap, "%s", game->error);
    return program;
}

sandbox *open_sandbox(uint32_t seed, sandbox_def def) {
    sandbox *game = calloc(1, sizeof *game);
    ck_assert_ptr_nonnull(game);
    game->def = def;
    larch_allocator allocator = def.heap ? counting_allocator(def.heap) : (larch_allocator){0};
    game->library = larch_library_create(&(larch_library_def){hear, game, allocator, {.loop_steps = 12}});
    if (!game->library || !define_all(game)) return game;
    game->programs[0] = load(game, "first.xml", random_brain(seed, 0));
    game->programs[1] = load(game, "first.xml", random_brain(seed, 1));
    game->programs[2] = load(game, "second.xml", random_brain(~seed, 0));
    game->squad =
        load(game, "squad.xml",
             "<root BTCPP_format='4'><BehaviorTree ID='Squad'><Do code='alert := !alert'/></BehaviorTree></root>");
    game->world = larch_world_create(&(larch_world_def){seed, sense, .report = hear, .context = game,
                                                        .allocator = allocator, .jobs = {def.workers, run_jobs, game},
                                                        .path = def.path, .simd = def.simd});
    return game;
}

void close_sandbox(sandbox *game) {
    larch_world_destroy(game->world);
    larch_library_destroy(game->library);
    for (uint32_t i = 0; i < MOST_UNITS; i++) {
        const creature *each_one = &game->creatures[i];
        if (each_one->broken || each_one->running || each_one->alive)
            ck_abort_msg("unit %u: %d running, %d alive, broken %d", i, each_one->running, each_one->alive,
                         each_one->broken);
    }
    if (*game->error && !game->def.heap && !strstr(game->error, "being despawned")) ck_abort_msg("%s", game->error);
    free(game);
}

void populate(sandbox *game, uint32_t count) {
    larch_unit squad = larch_spawn(game->world, &(larch_unit_def){game->squad, 3, .user = MOST_UNITS - 1});
    for (uint32_t i = 0; i < count; i++) {
        larch_unit_def def = {game->programs[i % 8 == 7 ? 2 : 0], 1, .user = i, .handle = &game->creatures[i].unit};
        if (i % 16 == 1) def.every_frames = 2;
        if (i % 16 == 2) def.every_frames = 0, def.every_ms = 50;
        if (i % 16 == 3) def.start_after_ms = 1 + i % 200;
        if (i % 2) def.group = squad;
        larch_spawn(game->world, &def);
    }
    game->count = count;
}

void play_frame(sandbox *game) {
    uint32_t frame = (uint32_t)larch_world_frame(game->world);
    for (uint32_t i = frame % 7; i < game->count; i += 7) {
        creature *each_one = &game->creatures[i];
        larch_setting field = {larch_key_named(i % 3 ? "power" : "rating"),
                               larch_float_value((float)(scramble(i, frame) % 100) / 100)};
        if (!larch_exists(game->world, each_one->unit)) continue;
        if (i % 3)
            larch_send(game->world, each_one->unit, "poke", &field, 1);
        else if (larch_ask(game->world, each_one->unit,
                           &(larch_question){"rate", .answers = &field, .answer_count = 1}))
            each_one->digest = scramble(each_one->digest, field.value.as.number > 1.5F);
    }
    larch_world_step(game->world, 10000 + scramble(frame, 0) % 15000);
}

void assert_same_games(const sandbox *a, const sandbox *b, uint32_t seed) {
    uint64_t frame = larch_world_frame(a->world);
    for (uint32_t i = 0; i < MOST_UNITS; i++)
        if (a->creatures[i].digest != b->creatures[i].digest)
            ck_abort_msg("seed %u, frame %u: unit %u had other calls", seed, (unsigned)frame, i);
    ck_assert_msg(larch_world_hash(a->world) == larch_world_hash(b->world), "seed %u, frame %u: the hashes differ",
                  seed, (unsigned)frame);
}
