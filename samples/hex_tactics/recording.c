#include "recording.h"

/* A hex is 1 wide, and its centre is at its column. The commanders stand in a margin at each end. */
static const float row_height = 0.866f, margin = 1;

static const char *const commander_names[SIDES] = {"west commander", "east commander"};

static const char *name_commander(void *context, larch_unit unit) {
    const match *m = context;
    return commander_names[larch_unit_user(m->world, unit)];
}

larch_recorder_def match_recorder_def(match *m) {
    return (larch_recorder_def){
        .choose = larch_every_unit, .name = name_commander, .context = m, .title = "Hex tactics"};
}

static float x_of(hex at) {
    return (float)at.column + (at.row % 2 ? 0.5f : 0);
}

static float y_of(hex at) {
    return (float)at.row * row_height;
}

/* The first terrain is the plain one, which needs no label. */
void record_battlefield(const match *m, larch_recorder *recorder) {
    const rulebook *rules = m->battle.rules;
    larch_shape hexes[MOST_ROWS * MOST_COLUMNS];
    size_t count = 0;
    for (hex at = {0}; at.row < rules->rows; at.row++)
        for (at.column = 0; at.column < rules->columns; at.column++) {
            const terrain *ground = terrain_at(&m->battle, at);
            const char *label = ground == rules->terrains ? NULL : ground->name;
            hexes[count++] = (larch_shape){LARCH_SPOT, x_of(at) - 0.5f, y_of(at) - 0.5f, 1, 1, label};
        }
    float width = (float)rules->columns + 0.5f + 2 * margin, height = (float)(rules->rows - 1) * row_height + 1;
    larch_record_map(recorder, &(larch_map){-0.5f - margin, -0.5f, width, height, hexes, count});
}

/* A troop has the id that it has in the events. */
void record_armies(const match *m, larch_recorder *recorder) {
    if (!recorder) return;
    const battle *b = &m->battle;
    larch_figure figures[MOST_TROOPS + SIDES];
    char names[MOST_TROOPS][2 * NAME_SIZE];
    size_t count = 0;
    for (int id = 0; id < b->troop_count; id++) {
        const troop *t = &b->troops[id];
        if (t->hp <= 0) continue;
        (void)snprintf(names[id], sizeof names[id], "%s %d", kind_of(b, id)->name, id);
        figures[count++] = (larch_figure){(uint64_t)id, {0}, names[id], (uint32_t)t->side, x_of(t->at), y_of(t->at)};
    }
    for (uint32_t side = 0; side < SIDES; side++) {
        float x = side == WEST ? -margin : (float)b->rules->columns - 0.5f + margin;
        figures[count++] = (larch_figure){MOST_TROOPS + side,
                                          m->commanders[side],
                                          commander_names[side],
                                          side,
                                          x,
                                          (float)(b->rules->rows - 1) * row_height / 2};
    }
    larch_record_figures(recorder, figures, count);
}
