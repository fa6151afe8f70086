/* What the readers of the scene and of the monster table share. */
#ifndef ARENA_READERS_H
#define ARENA_READERS_H

#include "xml.h"

enum { FARTHEST = 256 }; /* the longest range that a table may give */

/* read_monsters.c */
void read_monster_table(element root, rules *r);
stats read_stats(element e);

/* read_keys.c. Gives the attributes of the `<keys>` in `owner` as values for the brain's keys, leaving room for `spare`
 * more. The program is null after an error. */
settings read_keys(element owner, const larch_program *program, size_t spare);

/* read_players.c */
void read_players(element scene, rules *r);

/* read_scene.c */
cell read_cell(element e, const map *m);
cell read_walkable_cell(element e, const map *m);

#endif
