#include "recording.h"

#include "game.h"

#include <inttypes.h>

/* The limits keep the page of a crowded scene small enough to open. They count slots, after the players'. */
enum { MOST_RECORDED_BRAINS = 200, MOST_MONSTER_FIGURES = 2000, FRAMES_BETWEEN_FIGURES = 4 };

enum { PLAYERS_TEAM, MONSTERS_TEAM, SUMMONS_TEAM, BOSSES_TEAM, DEAD_TEAM };

larch_world *arena_world(const arena *a) {
    return a->world;
}

/* ---- Units ---- */

/* A monster's number is its id, as in events and in keys such as `target`. */
static actor_label label_of(const arena *a, const actor *who, const char *remark) {
    actor_label label;
    if (who->type)
        (void)snprintf(label.text, sizeof label.text, "%s %" PRIu64 "%s", name_of(a, who), who->id, remark);
    else
        (void)snprintf(label.text, sizeof label.text, "%s%s", name_of(a, who), remark);
    return label;
}

static const actor *actor_of(const arena *a, larch_unit unit) {
    return find_actor(a, larch_unit_user(a->world, unit));
}

static bool choose_unit(void *context, larch_unit unit) {
    const arena *a = context;
    const actor *who = actor_of(a, unit);
    return who && (size_t)(who - a->actors.items) < a->rules->players.count + MOST_RECORDED_BRAINS;
}

static const char *name_unit(void *context, larch_unit unit) {
    arena *a = context;
    const actor *who = actor_of(a, unit);
    if (!who) return NULL;
    a->last_label = label_of(a, who, "");
    return a->last_label.text;
}

larch_recorder_def arena_recorder_def(arena *a) {
    return (larch_recorder_def){.choose = choose_unit, .name = name_unit, .context = a, .title = "The arena"};
}

/* ---- Figures ---- */

static uint32_t team_of(const actor *who) {
    static const uint32_t teams[RANK_COUNT] = {PLAYERS_TEAM, SUMMONS_TEAM, MONSTERS_TEAM, MONSTERS_TEAM, BOSSES_TEAM};
    return who->hp ? teams[who->rank] : DEAD_TEAM;
}

void arena_record_figures(const arena *a, larch_recorder *recorder) {
    size_t slots = a->rules->players.count + MOST_MONSTER_FIGURES, count = 0;
    if (slots > a->actors.count) slots = a->actors.count;
    larch_figure *figures = allocate(slots, sizeof *figures);
    actor_label *labels = allocate(slots, sizeof *labels);
    for (size_t slot = 0; slot < slots; slot++) {
        const actor *who = &a->actors.items[slot];
        if (who->presence != HERE) continue;
        labels[slot] = label_of(a, who, who->hp ? "" : " (dead)");
        figures[count++] =
            (larch_figure){who->id, who->unit, labels[slot].text, team_of(who), (float)who->at.x, (float)who->at.y};
    }
    larch_record_figures(recorder, figures, count);
    free(figures);
    free(labels);
}

void arena_record_frame(const arena *a, larch_recorder *recorder) {
    if (recorder && a->frame % FRAMES_BETWEEN_FIGURES == 0) arena_record_figures(a, recorder);
}

/* ---- The map ---- */

typedef LIST_OF(larch_shape) shape_list;

/* Cells have their centres on whole numbers, so that the map agrees with the brains' vectors. */
static larch_shape shape_over(larch_shape_kind kind, area cells, const char *label) {
    float width = (float)(cells.high.x - cells.low.x + 1), height = (float)(cells.high.y - cells.low.y + 1);
    return (larch_shape){kind, (float)cells.low.x - 0.5f, (float)cells.low.y - 0.5f, width, height, label};
}

static void add_waypoints(shape_list *shapes, const spawn_point *point) {
    settings keys = keys_for(&(actor){.type = point->type, .point = point});
    larch_key key = larch_find_key(point->type->brain->program, "route");
    larch_list route = {0};
    for (const larch_setting *each = keys.rows; each && each < keys.rows + keys.count; each++)
        if (each->key.id == key.id && each->value.type == LARCH_LIST &&
            larch_key_type(point->type->brain->program, key)->item->type == LARCH_VECTOR)
            route = each->value.as.list;
    for (size_t i = 0; i < route.count; i++) {
        larch_vector at = ((const larch_vector *)route.items)[i];
        APPEND(*shapes, (larch_shape){LARCH_SPOT, at.x - 0.5f, at.y - 0.5f, 1, 1});
    }
    free(keys.rows);
}

void arena_record_scene(const arena *a, larch_recorder *recorder) {
    if (!recorder) return;
    const rules *r = a->rules;
    shape_list shapes = {0};
    for (size_t i = 0; i < r->spawn_points.count && i < MOST_MONSTER_FIGURES; i++) {
        const spawn_point *point = &r->spawn_points.rows[i];
        APPEND(shapes, shape_over(LARCH_AREA, area_around(&r->map, point->at, point->radius), point->type->name));
        add_waypoints(&shapes, point);
    }
    for (size_t i = 0; i < r->walls.count; i++) APPEND(shapes, shape_over(LARCH_WALL, r->walls.rows[i], NULL));
    larch_record_map(recorder,
                     &(larch_map){-0.5f, -0.5f, (float)r->map.width, (float)r->map.height, shapes.items, shapes.count});
    free(shapes.items);
    arena_record_figures(a, recorder);
}
