#include "recording.h"

/* A camp's figures are numbered so: its spots, its player, then its monsters. Pieces have no identity but their spot.
 */
enum {
    PLAYER_FIGURE = MAX_SPOTS,
    FIRST_MONSTER_FIGURE,
    MOST_FIGURES = PLAYERS * (FIRST_MONSTER_FIGURE + MAX_MONSTERS)
};
enum { MONSTERS_TEAM = PLAYERS };

static const char *name_brain(void *context, larch_unit unit) {
    static char name[64]; /* the recorder copies it */
    const duel *game = context;
    larch_unit group = larch_unit_group(game->world, unit);
    if (!larch_exists(game->world, group)) group = unit;
    (void)snprintf(name, sizeof name, "player %d %s", group.index == game->groups[1].index,
                   larch_describe(larch_unit_program(game->world, unit))->brain);
    return name;
}

larch_recorder_def duel_recorder_def(duel *game) {
    return (larch_recorder_def){.choose = larch_every_unit, .name = name_brain, .context = game, .title = "Merge duel"};
}

/* ---- Places, in tiles. Under each board is a row for the player and the bag. ---- */

typedef struct place {
    float x, y;
} place;

static int camp_width(const battlefield *map) {
    return map->width > BAG_SLOTS ? map->width : BAG_SLOTS + 1;
}

static int bag_row(const battlefield *map) {
    return map->tile_count / map->width + 1;
}

static place centre_of(const camp *c, int spot) {
    const battlefield *map = &c->data->level;
    int column = is_on_board(spot) ? tile_of(spot) % map->width : spot + 1;
    int row = is_on_board(spot) ? tile_of(spot) / map->width : bag_row(map);
    return (place){(float)(c->player * (camp_width(map) + 1) + column) + 0.5f, (float)row + 0.5f};
}

/* ---- The boards ---- */

static larch_shape shape_at(const camp *c, int spot, larch_shape_kind kind, const char *label) {
    place centre = centre_of(c, spot);
    return (larch_shape){kind, centre.x - 0.5f, centre.y - 0.5f, 1, 1, label};
}

/* Rock and buried tiles are walls, the path is marked, and open ground is bare. */
static void record_boards(const duel *game, larch_recorder *recorder) {
    const battlefield *map = &game->def.assets->data.level;
    larch_shape shapes[PLAYERS * MAX_SPOTS];
    size_t count = 0;
    for (const camp *c = game->camps; c < game->camps + PLAYERS; c++) {
        for (int slot = 0; slot < BAG_SLOTS; slot++)
            shapes[count++] = shape_at(c, slot, LARCH_SPOT, slot ? NULL : "bag");
        for (int tile = 0; tile < map->tile_count; tile++)
            if (c->ground[tile] != OPEN)
                shapes[count++] = shape_at(c, spot_of(tile), c->ground[tile] == PATH ? LARCH_AREA : LARCH_WALL,
                                           tile == map->path[map->path_length - 1] ? "gate" : NULL);
    }
    float width = (float)(PLAYERS * (camp_width(map) + 1) - 1), height = (float)(bag_row(map) + 1);
    larch_record_map(recorder, &(larch_map){0, 0, width, height, shapes, count});
}

/* ---- The figures ---- */

typedef struct figure_list {
    larch_figure figures[MOST_FIGURES];
    char names[MOST_FIGURES][2 * NAME_SIZE];
    size_t count;
} figure_list;

static larch_figure *add_figure(figure_list *list, const camp *c, int id, int spot, const char *name, int number) {
    char *text = list->names[list->count];
    (void)snprintf(text, sizeof *list->names, "%s %d", name, number);
    place at = centre_of(c, spot);
    larch_figure *added = &list->figures[list->count++];
    *added = (larch_figure){(uint64_t)id * PLAYERS + (uint64_t)c->player, {0}, text, (uint32_t)c->player, at.x, at.y};
    return added;
}

static void record_camps(const duel *game, larch_recorder *recorder) {
    figure_list list;
    list.count = 0;
    for (const camp *c = game->camps; c < game->camps + PLAYERS; c++) {
        larch_figure *player = add_figure(&list, c, PLAYER_FIGURE, 0, "player", c->player);
        player->unit = game->planners[c->player];
        player->x--; /* beside the bag's first slot */
        for (int spot = 0; spot < MAX_SPOTS; spot++)
            if (c->at[spot].level) add_figure(&list, c, spot, spot, row_of(c, spot)->name, c->at[spot].level);
        for (const monster *m = c->monsters; m < c->monsters + c->monster_count; m++) {
            int spot = spot_of(c->data->level.path[step_of(c, m)]);
            add_figure(&list, c, FIRST_MONSTER_FIGURE + m->number, spot, "monster", m->number)->team = MONSTERS_TEAM;
        }
    }
    larch_record_figures(recorder, list.figures, list.count);
}

void record_position(duel *game, larch_recorder *recorder) {
    if (!recorder) return;
    int buried = count_spots(&game->camps[0], is_dig_site) + count_spots(&game->camps[1], is_dig_site);
    if (game->camps[0].time_ms == 0 || buried != game->buried_on_record) record_boards(game, recorder);
    game->buried_on_record = buried;
    record_camps(game, recorder);
}
