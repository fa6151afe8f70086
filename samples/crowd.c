/* A hero wanders through 10,000 monsters. The game moves them and deals damage; samples/crowd.xml decides what each
 * does.
 *
 * Larch meets the game in three places: `sense` tells the tree what a monster knows, the leaves give the monster its
 * orders, and `play` steps the world once a frame. */
#include <larch/larch.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* ---- The game, which knows nothing of trees ---- */

enum { FIELD_SIDE = 100, MONSTER_COUNT = FIELD_SIDE * FIELD_SIDE, FRAMES_A_SECOND = 60, FULL_HP = 100 };

static const float hero_speed = 2, sword_reach = 3, sword_damage = 25; /* metres, hp and seconds */

typedef struct point {
    float x, y;
} point;

typedef enum activity { PATROL, CHASE, ATTACK, FLEE, RETURN, ACTIVITY_COUNT } activity;
static const char *const activity_names[ACTIVITY_COUNT] = {"patrol", "chase", "attack", "flee", "return"};

typedef struct monster {
    point at, home, goal;
    float speed, hp;
    uint32_t blows;
    activity doing;
    larch_call_info reason; /* the node that gave its last order */
} monster;

typedef struct game {
    point hero;
    size_t next_landmark;
    monster monsters[MONSTER_COUNT];
} game;

static float distance(point a, point b) {
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static bool is_at(point a, point b) {
    return distance(a, b) < 0.1f;
}

static point towards(point from, point to, float stride) {
    float gap = distance(from, to);
    if (gap <= stride) return to;
    return (point){from.x + (to.x - from.x) * stride / gap, from.y + (to.y - from.y) * stride / gap};
}

static void populate(game *g) {
    monster *m = g->monsters;
    for (int y = 0; y < FIELD_SIDE; y++)
        for (int x = 0; x < FIELD_SIDE; x++) {
            point home = {(float)x, (float)y};
            *m++ = (monster){.at = home, .home = home, .goal = home, .hp = FULL_HP};
        }
    g->hero = (point){-15, 20};
}

static void simulate(game *g, float seconds) {
    static const point landmarks[] = {{30, 20}, {55, 50}, {85, 60}, {60, 85}, {20, 70}};
    g->hero = towards(g->hero, landmarks[g->next_landmark], hero_speed * seconds);
    if (is_at(g->hero, landmarks[g->next_landmark]))
        g->next_landmark = (g->next_landmark + 1) % (sizeof landmarks / sizeof *landmarks);

    for (monster *m = g->monsters; m < g->monsters + MONSTER_COUNT; m++) {
        m->at = towards(m->at, m->goal, m->speed * seconds);
        if (distance(m->at, g->hero) < sword_reach) m->hp = fmaxf(m->hp - sword_damage * seconds, 1);
    }
}

/* ---- Senses: from the game to the blackboards ---- */

typedef struct senses {
    const game *game;
    larch_key hp, hero_distance, home_distance;
} senses;

/* A declared key exists even when the tree stops using it, so `sense` can rely on its column. */
static larch_key declare_float(larch_library *library, const char *name) {
    larch_define_key(library, &(larch_key_def){.name = name, .type = LARCH_FLOAT, .default_value = "0"});
    return larch_key_named(name);
}

/* Gets up to 64 units at a time, and only those that are about to tick. */
static void sense(larch_call *units) {
    const senses *s = larch_context(units);
    float *hp = larch_write_float_column(units, s->hp);
    float *hero_distance = larch_write_float_column(units, s->hero_distance);
    float *home_distance = larch_write_float_column(units, s->home_distance);
    for (larch_lanes rest = units->lanes; larch_next_unit(units, &rest);) {
        const monster *m = &s->game->monsters[larch_user(units)];
        hp[units->lane] = m->hp;
        hero_distance[units->lane] = distance(m->at, s->game->hero);
        home_distance[units->lane] = distance(m->at, m->home);
    }
}

/* ---- Leaves: from the tree to the game ---- */

enum { SPEED, RANGE }; /* ports, by their place in a leaf's definition */

static monster *self(larch_call *call) {
    return &((game *)larch_context(call))->monsters[larch_user(call)];
}

static point hero(larch_call *call) {
    return ((const game *)larch_context(call))->hero;
}

/* Each order replaces the last, so these leaves need no halt callback. */
static void order(larch_call *call, activity doing, point goal, float speed) {
    monster *m = self(call);
    m->doing = doing;
    m->goal = goal;
    m->speed = speed;
    m->reason = larch_describe_call(call);
}

static larch_status patrol(larch_call *call) {
    monster *m = self(call);
    if (larch_is_starting(call)) {
        point spot = m->home;
        spot.x += larch_in_float(call, RANGE) * (2 * larch_random_float(call) - 1);
        spot.y += larch_in_float(call, RANGE) * (2 * larch_random_float(call) - 1);
        order(call, PATROL, spot, larch_in_float(call, SPEED));
    }
    return is_at(m->at, m->goal) ? LARCH_SUCCESS : LARCH_RUNNING;
}

static larch_status chase(larch_call *call) {
    order(call, CHASE, hero(call), larch_in_float(call, SPEED));
    return LARCH_RUNNING;
}

static larch_status attack(larch_call *call) {
    order(call, ATTACK, self(call)->at, 0);
    self(call)->blows++;
    return LARCH_SUCCESS;
}

static larch_status flee(larch_call *call) {
    point at = self(call)->at, danger = hero(call);
    order(call, FLEE, (point){2 * at.x - danger.x, 2 * at.y - danger.y}, larch_in_float(call, SPEED));
    return LARCH_RUNNING;
}

static larch_status return_home(larch_call *call) {
    monster *m = self(call);
    if (larch_is_starting(call)) order(call, RETURN, m->home, larch_in_float(call, SPEED));
    if (!is_at(m->at, m->home)) return LARCH_RUNNING;
    m->hp = FULL_HP;
    return LARCH_SUCCESS;
}

static void define_leaves(larch_library *library, game *g) {
    static const larch_port_def move_ports[] = {[SPEED] = {"speed", LARCH_FLOAT}, {0}};
    static const larch_port_def patrol_ports[] = {
        [SPEED] = {"speed", LARCH_FLOAT}, [RANGE] = {"range", LARCH_FLOAT}, {0}};
    larch_leaf_def leaves[] = {
        {.name = "Patrol", .tick = patrol, .ports = patrol_ports},
        {.name = "Chase", .tick = chase, .ports = move_ports},
        {.name = "Attack", .tick = attack},
        {.name = "Flee", .tick = flee, .ports = move_ports},
        {.name = "ReturnHome", .tick = return_home, .ports = move_ports},
    };
    for (size_t i = 0; i < sizeof leaves / sizeof *leaves; i++) {
        leaves[i].context = g;
        leaves[i].access = LARCH_ISOLATED; /* each writes only its own monster, so 64 can go through the tree at once */
        larch_define_leaf(library, &leaves[i]);
    }
}

/* ---- Showing what happened ---- */

enum { CENSUS_ROWS = 10, DIARY_LENGTH = 12 };

typedef struct diary {
    size_t length;
    struct entry {
        double seconds;
        float hero_distance;
        monster was;
    } entries[DIARY_LENGTH];
} diary;

static void print_census_heading(void) {
    printf("%7s", "time");
    for (int a = 0; a < ACTIVITY_COUNT; a++) printf("%8s", activity_names[a]);
    printf("%14s\n", "blows so far");
}

static void print_census(const game *g, double seconds) {
    uint32_t counts[ACTIVITY_COUNT] = {0}, blows = 0;
    for (const monster *m = g->monsters; m < g->monsters + MONSTER_COUNT; m++) {
        counts[m->doing]++;
        blows += m->blows;
    }
    printf("%5.1f s", seconds);
    for (int a = 0; a < ACTIVITY_COUNT; a++) printf("%8" PRIu32, counts[a]);
    printf("%14" PRIu32 "\n", blows);
}

static void note_change_of_mind(diary *d, const monster *m, point hero_at, double seconds) {
    uint32_t last_line = d->length ? d->entries[d->length - 1].was.reason.line : 0;
    if (m->reason.line != last_line && d->length < DIARY_LENGTH)
        d->entries[d->length++] = (struct entry){seconds, distance(m->at, hero_at), *m};
}

static void print_diary(const diary *d, uint32_t watched) {
    printf("\nMonster %" PRIu32 "%s:\n%7s%5s%8s  %-9s%s\n", watched,
           d->length == DIARY_LENGTH ? ", its first decisions" : "", "time", "hp", "hero", "decides", "because");
    for (const struct entry *e = d->entries; e < d->entries + d->length; e++)
        printf("%5.1f s%5.0f%6.1f m  %-9s%s (line %" PRIu32 ")\n", e->seconds, e->was.hp, e->hero_distance,
               activity_names[e->was.doing], e->was.reason.label, e->was.reason.line);
}

static void print_diagnostic(void *context, const larch_diagnostic *problem) {
    (void)context;
    (void)fprintf(stderr, "%s:%" PRIu32 ":%" PRIu32 ": %s\n", problem->file, problem->line, problem->column,
                  problem->message);
}

/* ---- Recording, for `larch view`: the watched monster and those whose homes are next to its home ---- */

enum { NEIGHBOURHOOD = 9, FRAMES_BETWEEN_FIGURES = 4, HERO_TEAM = 0, MONSTERS_TEAM };

typedef struct recording {
    larch_recorder *recorder; /* null without --record */
    const larch_world *world;
    const game *game;
    uint32_t watched;
    larch_figure figures[1 + NEIGHBOURHOOD]; /* the hero comes first */
    char names[1 + NEIGHBOURHOOD][32];
    size_t count;
} recording;

/* It is asked once about each monster, so those that it takes get their figures here. */
static bool choose_neighbour(void *context, larch_unit unit) {
    recording *r = context;
    uint64_t id = larch_unit_user(r->world, unit);
    if (distance(r->game->monsters[id].home, r->game->monsters[r->watched].home) > 1.5f) return false;
    (void)snprintf(r->names[r->count], sizeof *r->names, "monster %" PRIu64, id);
    r->figures[r->count] = (larch_figure){id, unit, r->names[r->count], MONSTERS_TEAM};
    r->count++;
    return true;
}

static const char *name_monster(void *context, larch_unit unit) {
    const recording *r = context;
    for (size_t i = 1; i < r->count; i++)
        if (r->figures[i].unit.index == unit.index) return r->names[i];
    return NULL;
}

static uint64_t read_clock(void *context) {
    (void)context;
    struct timespec now;
    (void)timespec_get(&now, TIME_UTC);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static bool start_recording(recording *r, larch_world *world, const char *path) {
    r->world = world;
    r->figures[r->count++] = (larch_figure){MONSTER_COUNT, .name = "hero", .team = HERO_TEAM};
    r->recorder =
        larch_recorder_create(world, &(larch_recorder_def){path, .choose = choose_neighbour, .name = name_monster,
                                                           .clock_ns = read_clock, .context = r, .title = "The crowd"});
    larch_shape homes = {LARCH_AREA, 0, 0, FIELD_SIDE - 1, FIELD_SIDE - 1, "10,000 monsters"};
    larch_record_map(r->recorder, &(larch_map){-20, -20, FIELD_SIDE + 40, FIELD_SIDE + 40, &homes, 1});
    return r->recorder != NULL;
}

static void record_figures(recording *r) {
    for (larch_figure *figure = r->figures; figure < r->figures + r->count; figure++) {
        point at = figure->team == HERO_TEAM ? r->game->hero : r->game->monsters[figure->id].at;
        figure->x = at.x;
        figure->y = at.y;
    }
    larch_record_figures(r->recorder, r->figures, r->count);
}

/* ---- Options ---- */

typedef struct options {
    const char *tree, *record;
    uint32_t seconds, watched;
} options;

static const char usage[] = "Usage: crowd [OPTION]...\n\n"
                            "A hero wanders through 10,000 monsters, and a behaviour tree decides what each does.\n\n"
                            "  --tree FILE   the monsters' tree (default samples/crowd.xml)\n"
                            "  --seconds N   game time to play, 1 to 900 (default 60)\n"
                            "  --watch N     the monster whose decisions to show, 0 to 9999 (default 2420)\n"
                            "  --record FILE record that monster and its neighbours, for `larch view`\n"
                            "  --help        show this help\n";

static bool read_number(const char *text, uint32_t lowest, uint32_t highest, uint32_t *result) {
    char *end;
    long number = strtol(text, &end, 10);
    *result = (uint32_t)number;
    return end != text && !*end && number >= (long)lowest && number <= (long)highest;
}

static bool read_option(const char *name, const char *value, options *chosen) {
    if (!value) return false;
    if (strcmp(name, "--seconds") == 0) return read_number(value, 1, 900, &chosen->seconds);
    if (strcmp(name, "--watch") == 0) return read_number(value, 0, MONSTER_COUNT - 1, &chosen->watched);
    if (strcmp(name, "--tree") == 0)
        chosen->tree = value;
    else if (strcmp(name, "--record") == 0)
        chosen->record = value;
    else
        return false;
    return true;
}

static options read_options(int argc, char **argv) {
    options chosen = {.tree = "samples/crowd.xml", .seconds = 60, .watched = 2420};
    for (int i = 1; i < argc; i += 2) {
        if (strcmp(argv[i], "--help") == 0) {
            (void)fputs(usage, stdout);
            exit(0);
        }
        if (!read_option(argv[i], argv[i + 1], &chosen)) {
            (void)fprintf(stderr, "crowd: '%s' is no option, or its value is missing or wrong\n\n%s", argv[i], usage);
            exit(2);
        }
    }
    return chosen;
}

/* ---- Putting it together ---- */

enum { EVERY_FRAMES = 15 };

static bool spawn_crowd(larch_world *world, const larch_program *program) {
    for (uint64_t i = 0; i < MONSTER_COUNT; i++)
        larch_spawn(world, &(larch_unit_def){.program = program, .every_frames = EVERY_FRAMES, .user = i});
    return larch_world_unit_count(world) == MONSTER_COUNT;
}

static double timed_step(larch_world *world, uint64_t *ticks) {
    uint64_t start = read_clock(NULL);
    *ticks += larch_world_step(world, 1000000 / FRAMES_A_SECOND);
    return (double)(int64_t)(read_clock(NULL) - start);
}

static void play(game *g, larch_world *world, options chosen, recording *record) {
    printf("%d monsters run %s, each every %d frames, while a hero wanders through them.\n\n", MONSTER_COUNT,
           chosen.tree, EVERY_FRAMES);
    print_census_heading();

    diary decisions = {0};
    uint64_t ticks = 0;
    double spent_ns = 0;
    uint32_t frames = chosen.seconds * FRAMES_A_SECOND;
    for (uint32_t frame = 1; frame <= frames; frame++) {
        simulate(g, 1.0f / FRAMES_A_SECOND);
        spent_ns += timed_step(world, &ticks);
        if (frame % FRAMES_BETWEEN_FIGURES == 1) record_figures(record);

        double seconds = (double)frame / FRAMES_A_SECOND;
        note_change_of_mind(&decisions, &g->monsters[chosen.watched], g->hero, seconds);
        if (frame % (frames / CENSUS_ROWS) == 0) print_census(g, seconds);
    }
    print_diary(&decisions, chosen.watched);
    printf("\n%" PRIu64 " ticks in %" PRIu32
           " frames: %.0f ns a tick and %.3f ms a frame, senses and leaves included.\n",
           ticks, frames, spent_ns / (double)ticks, spent_ns / frames / 1e6);
}

int main(int argc, char **argv) {
    options chosen = read_options(argc, argv);
    static game g;
    populate(&g);

    larch_library *library = larch_library_create(&(larch_library_def){.report = print_diagnostic});
    if (!library) return 1;
    define_leaves(library, &g);
    senses known = {.game = &g};
    known.hp = declare_float(library, "hp");
    known.hero_distance = declare_float(library, "hero_distance");
    known.home_distance = declare_float(library, "home_distance");
    const larch_program *program = larch_load(library, chosen.tree);

    larch_world *world = larch_world_create(&(larch_world_def){.seed = 1, .sense = sense, .context = &known});
    recording record = {.game = &g, .watched = chosen.watched};
    bool ready = program && world && spawn_crowd(world, program) &&
                 (!chosen.record || start_recording(&record, world, chosen.record));
    if (ready) play(&g, world, chosen, &record);
    bool faultless = larch_recorder_destroy(record.recorder) && ready && larch_world_fault_count(world) == 0;

    larch_world_destroy(world);
    larch_library_destroy(library);
    return faultless ? 0 : 1;
}
