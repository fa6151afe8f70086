#include "recording.h"

static const char *name_player(void *context, larch_unit unit) {
    static char name[64]; /* the recorder copies it */
    const game *g = context;
    int seat = (int)larch_unit_user(g->world, unit);
    const player *p = &g->players[seat];
    (void)snprintf(name, sizeof name, "seat %d: %s, %s", seat, p->character->name, role_names[p->role]);
    return name;
}

larch_recorder_def game_recorder_def(game *g) {
    return (larch_recorder_def){
        .choose = larch_every_unit, .name = name_player, .context = g, .title = "The card table"};
}
